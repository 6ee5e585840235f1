@param Summary summary
<section id="findings" class="cards">
@for(Finding finding : summary.findings())
<div class="card">
<h3>@template.label(finding.label())</h3>
@for(String paragraph : finding.paragraphs())
<p>${paragraph}</p>
@endfor
@if(!finding.caveats().isEmpty())
<p class="note">${String.join(" ", finding.caveats())}</p>
@endif
</div>
@endfor
</section>
@for(String warning : summary.warnings())
<p class="warning"><strong>Warning.</strong> ${warning}</p>
@endfor
@if(!summary.comparison().isEmpty())
<section id="comparison">
<h2>Comparison</h2>
@template.table(summary.comparison())
</section>
@endif
@if(!summary.recovery().isEmpty())
<section id="recovery">
<h2>Recovery</h2>
@template.table(summary.recovery())
</section>
@endif
@if(!summary.losses().isEmpty())
<section id="losses">
<h2>Lost and stale data</h2>
@template.table(summary.losses())
</section>
@endif
