@import dev.storebench.config.Names
@param Table table
@param boolean stacked = false
!{Table shown = table.atMost(HtmlReport.MOST_ROWS, "result.json");}
<div class="scroll">
<table class="figures">
<thead>
@if(!shown.families().isEmpty())
<tr class="families">
<td></td>
@for(var family : shown.families().entrySet())
<th scope="colgroup" colspan="${family.getValue()}"><span>${family.getKey()}</span></th>
@endfor
</tr>
@endif
<tr>
<th scope="col">${table.labels()}</th>
@for(Table.Heading heading : shown.headings())
<th scope="col" class="${heading.figure() ? "figure" : "text"}">${heading.name()}</th>
@endfor
</tr>
</thead>
<tbody>
@for(Table.Row row : shown.rows())
@if(!row.section().isEmpty())
<tr class="section"><th colspan="${shown.headings().size() + 1}"><span>${row.section()}</span></th></tr>
@endif
<tr>
<th scope="row">@template.label(row.label())</th>
@for(int i = 0; i < row.cells().size(); i++)
!{Cell cell = row.cells().get(i);}
!{Table.Heading heading = shown.headings().get(i);}
<td class="${heading.figure() ? "figure" : "text"} ${Names.of(cell.tone())}" data-heading="${stacked ? heading.text() : null}">${cell.text()}@if(!cell.detail().isEmpty()) <small>${cell.detail()}</small>@endif</td>
@endfor
</tr>
@endfor
</tbody>
</table>
</div>
@if(!shown.notes().isEmpty())
<p class="note">${String.join(" ", shown.notes())}</p>
@endif
