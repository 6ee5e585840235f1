@import dev.storebench.results.model.Origin
@import dev.storebench.results.model.RunResult
@param RunResult run
@param Trials trials
!{var promises = Setup.promises(trials);}
!{var origins = Setup.origins(run);}
!{int shown = Math.min(promises.size(), HtmlReport.MOST_ROWS / 4);}
@if(!promises.isEmpty())
<section id="promises">
<h2>Settings</h2>
@for(Setup.Promise promise : promises.subList(0, shown))
<details class="part" open="${promises.size() <= 2}">
<summary><h3>@template.label(promise.label())</h3> <small>${promise.sentence()}</small></summary>
<div class="facts">
@template.facts(promise.facts())
@if(!promise.settings().isEmpty())
@template.facts(promise.settings())
@endif
</div>
</details>
@endfor
@if(shown < promises.size())
<p class="note">${Words.cut(promises.size() - shown, "more set", "result.json")}</p>
@endif
</section>
@endif
<section id="machine">
<h2>Machine and seed</h2>
<div class="facts">
@for(Origin origin : origins)
<div>
@if(!run.joined().isEmpty())
<h3>${origin.label()}</h3>
@endif
@template.facts(Setup.machine(origin))
</div>
@endfor
</div>
</section>
@template.definitions(run.criteria().recovery())
<section id="repeat">
<h2>Repeat it</h2>
<p>Save ${origins.size() == 1 ? "the suite" : "each suite"} under its name below, put back any secrets, and run:</p>
<pre class="commands">${Setup.commands(run)}</pre>
@for(int i = 0; i < origins.size(); i++)
<details class="part" open="${origins.size() == 1}">
<summary><h3><code>${Setup.suiteFile(run, i)}</code></h3> <small>${origins.get(i).label()}</small></summary>
<pre class="suite">${Setup.suite(origins.get(i), run.criteria())}</pre>
</details>
@endfor
</section>
