@param Trials trials
!{var percentiles = Charts.percentiles(trials);}
!{var timelines = Charts.timelines(trials);}
<noscript><p class="note">The charts need JavaScript. The tables do not.</p></noscript>
@if(!percentiles.isEmpty())
<section id="percentiles">
<h2>Latency by percentile</h2>
<p class="note">
@if(trials.any(trial -> trial.baseline() != null))
Of the baseline, before the first fault.
@endif
${String.join(" ", LoadTables.loopNotes(trials))}
A curve ends where its percentile is not met, or has fewer than ten samples beyond it.
</p>
@for(Charts.PercentileChart chart : percentiles)
<figure data-percentiles="${chart.json()}"><figcaption>${chart.load()}</figcaption></figure>
@endfor
</section>
@endif
@if(!timelines.isEmpty())
<section id="timeline">
<h2>Timeline</h2>
<p class="note">Each request stands at the time when it was due, so a stall that ends in late answers shows in p99, not in goodput. A gap in p99 means that it was not met, or that nothing was due. Episodes are shaded. Lines mark each fault and its heal, new leaders, and the return of nodes and copies. Drag to zoom; double-click to zoom out.</p>
@for(Charts.TimelineChart chart : timelines)
<figure data-timeline="${chart.json()}">
<figcaption>@template.label(chart.label()) <span class="note">${String.join(" ", chart.notes())}</span></figcaption>
</figure>
@endfor
</section>
@endif
