@param Trials trials
!{var findings = Finding.of(trials);}
!{int told = Math.min(findings.size(), HtmlReport.MOST_ROWS / 2);}
!{Table errors = LoadTables.errors(trials);}
@if(!trials.all().isEmpty())
<section>
<h2>Trial by trial</h2>
@if(!findings.isEmpty())
<details id="findings" class="part" open="${trials.few()}">
<summary><h3>In words</h3> <small>${Words.counted(findings.size(), "trial")}</small></summary>
<div class="cards">
@for(Finding finding : findings.subList(0, told))
<div class="card">
<h4>@template.label(finding.label())</h4>
@for(String paragraph : finding.paragraphs())
<p>${paragraph}</p>
@endfor
@if(!finding.caveats().isEmpty())
<p class="note">${String.join(" ", finding.caveats())}</p>
@endif
</div>
@endfor
</div>
@if(told < findings.size())
<p class="note">${Words.cut(findings.size() - told, "more trial", "result.json")}</p>
@endif
</details>
@endif
@template.folded("trials", "Latency and throughput", LoadTables.trials(trials))
@template.folded("recovery", "Recovery", RecoveryTable.of(trials))
@template.folded("losses", "Lost and stale data", LossTable.of(trials))
@template.folded("operations", "Operations", LoadTables.operations(trials))
@template.folded("errors", "Errors by class", errors)
@if(trials.repeated())
@template.folded("each-warning", "Warnings", Warnings.table(trials))
@endif
@template.folded("loading", "Loading", LoadTables.loading(trials))
@if(errors.isEmpty() && !findings.isEmpty())
<p class="note">No error was recorded.</p>
@endif
</section>
@endif
