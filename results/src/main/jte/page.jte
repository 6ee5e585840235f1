@import dev.storebench.results.model.RunResult
@param RunResult run
!{Summary summary = Summary.of(run);}
!{Trials trials = new Trials(run);}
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
@for(String alert : summary.alerts())
<p class="alert">${alert}</p>
@endfor
@for(String notice : summary.notices())
<p>${notice}</p>
@endfor
</header>
<main>
@template.results(summary)
@template.charts(trials)
@template.details(run, trials)
@template.definitions(run.criteria().recovery())
<section id="repeat">
<h2>Repeat it</h2>
<p>Save this as <code>suite.yaml</code>, put back any secrets, and run <code>storebench run suite.yaml</code>.</p>
<pre>${Setup.suite(run)}</pre>
</section>
</main>
<script>$unsafe{HtmlReport.scripts()}</script>
</body>
</html>
