@import dev.storebench.results.model.RunResult
@param RunResult run
@param Trials trials
!{var promises = Setup.promises(trials);}
!{Table operations = LoadTables.operations(trials);}
!{Table loading = LoadTables.loading(trials);}
!{Table errors = LoadTables.errors(trials);}
@if(!promises.isEmpty())
<section id="promises">
<h2>What each store was set to promise</h2>
<div class="cards">
@for(Setup.Promise promise : promises)
<div class="card">
<h3>@template.label(promise.label())</h3>
<p>${promise.sentence()}</p>
<div class="facts">
@template.facts(promise.facts())
@if(!promise.settings().isEmpty())
@template.facts(promise.settings())
@endif
</div>
</div>
@endfor
</div>
</section>
@endif
@if(!operations.isEmpty())
<section id="operations">
<h2>Operations</h2>
@template.table(operations)
</section>
<section id="errors">
<h2>Errors</h2>
@if(errors.isEmpty())
<p>No error was recorded.</p>
@else
@template.table(errors)
@endif
</section>
@endif
@if(!loading.isEmpty())
<section id="loading">
<h2>Loading</h2>
@template.table(loading)
</section>
@endif
<section id="machine">
<h2>Machine</h2>
@template.facts(Setup.machine(run))
</section>
