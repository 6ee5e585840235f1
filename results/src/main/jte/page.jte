@import dev.storebench.results.model.RunResult
@param RunResult run
!{Trials trials = new Trials(run);}
!{Summary summary = Summary.of(run, trials);}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${summary.name()} – storebench</title>
<style>$unsafe{HtmlReport.styles()}</style>
</head>
<body>
<header>
<h1>${summary.name()}</h1>
<p class="muted">${summary.load()}</p>
@if(!summary.differences().isEmpty())
<div id="differences" class="warning">
<strong>What differs</strong>
@template.list(summary.differences())
</div>
@endif
@if(!summary.alerts().isEmpty())
<div class="alert">
@template.list(summary.alerts())
</div>
@endif
</header>
<main>
@template.top(summary)
@template.charts(new Charts(run, trials), trials)
@template.comparisons(run, trials, summary)
@template.details(trials)
@template.setup(run, trials)
</main>
<script>$unsafe{HtmlReport.scripts()}</script>
</body>
</html>
