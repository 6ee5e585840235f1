@import dev.storebench.results.model.RunResult
@param RunResult run
@param Trials trials
@param Summary summary
!{ResourceTables resources = new ResourceTables(trials);}
!{Table costs = resources.costs();}
@if(!summary.pairs().isEmpty() || !summary.checks().isEmpty() || !run.capacities().isEmpty())
<section>
<h2>Comparisons</h2>
@template.folded("pairs", trials.versus(), summary.pairs(), trials.repeated())
@template.folded("capacities", "Capacity", CapacityTables.searches(run, trials))
@template.folded("steps", "Steps of the searches", CapacityTables.steps(run, trials))
@template.folded("checks", "Against the baseline", summary.checks())
</section>
@endif
@if(!costs.isEmpty())
<section>
<h2>Resources</h2>
@template.folded("costs", "What each " + trials.rival() + " used", costs)
@template.folded("evidence", "What held it back", resources.evidence())
@template.folded("users", "By node", resources.users())
</section>
@endif
