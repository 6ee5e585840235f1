@param Charts charts
@param Trials trials
@if(!charts.isEmpty())
<noscript><p class="note">The charts need JavaScript. The tables do not.</p></noscript>
<section id="charts" data-charts="${charts.json()}" hidden>
<h2>Charts</h2>
<form id="controls">
<fieldset aria-label="Stores to show">
@for(var pair : trials.pairs())
<label><input type="checkbox" checked> @template.label(trials.label(pair))</label>
@endfor
</fieldset>
<label>Load <select name="load"></select></label>
<label>Trial <select name="trial"></select></label>
<button type="button" name="reset">Reset zoom</button>
</form>
<p class="note screen">Point at a chart to read its values. Drag across it to zoom.</p>
@if(charts.leftOut() > 0)
<p class="note">To keep this page small, the last ${Words.counted(charts.leftOut(), "trial")} cannot be charted here. timeline.csv has them all.</p>
@endif
@if(charts.any(trial -> !trial.curves().isEmpty()))
<section id="percentiles">
<header><h3>Latency by percentile</h3><label>Operation <select name="operation" form="controls"></select></label></header>
<div class="plots"></div>
<p class="note">
A curve ends where its percentile is not met, or has fewer than ten samples beyond it.
@if(trials.repeated())
Faint lines are the other trials.
@endif
@if(trials.any(trial -> trial.baseline() != null))
The curve of all operations is from before the first fault; that of a single one includes the faults.
@endif
${String.join(" ", LoadTables.loopNotes(trials))}
</p>
</section>
@endif
@if(charts.hasRamps())
<section id="ramps">
<header><h3>Latency against throughput</h3></header>
<div class="plots"></div>
<p class="note">A full marker is the median of the trials at one rate, and a hollow one is a step of this trial's capacity search. A cross at the top is a rate at which p99 was not met. Closed loops, and steps in which storebench itself was late, are left out.</p>
</section>
@endif
@if(charts.any(trial -> !trial.faults().isEmpty()))
<section id="aligned">
<header><h3>Recovery, from the moment of the fault</h3><label>Fault <select name="fault" form="controls"></select></label></header>
<div class="plots"></div>
<p class="note">Each request stands at the time when it was due, and each point is the worse of reads and writes. A gap in p99 means that it was not met, or that nothing was due.</p>
</section>
@endif
@if(charts.any(trial -> trial.timeline() != null))
<section id="timeline">
<header><h3>Goodput, errors and p99 over time</h3></header>
<div class="plots"></div>
<p class="note">Each request stands at the time when it was due, so a stall that ends in late answers shows in p99, not in goodput. A gap in p99 means that it was not met, or that nothing was due.
@if(charts.any(trial -> !trial.faults().isEmpty()))
<span class="key fault">A fault, until its heal.</span> <span class="key episode">An episode.</span>
@endif
</p>
</section>
@endif
@if(charts.any(trial -> !trial.users().isEmpty()))
<section id="usage">
<header><h3>Resources over time</h3><label>Measure <select name="measure" form="controls"></select></label></header>
<div class="plots"></div>
</section>
@endif
</section>
@endif
