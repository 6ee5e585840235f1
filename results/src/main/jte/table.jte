@import java.util.Locale
@param Table table
<div class="scroll">
<table class="figures">
<thead>
<tr>
<th scope="col">${Table.LABELS}</th>
@for(Table.Heading heading : table.headings())
<th scope="col" class="${heading.figure() ? "figure" : "text"}">${heading.text()}</th>
@endfor
</tr>
</thead>
<tbody>
@for(Table.Row row : table.rows())
<tr>
<th scope="row">@template.label(row.label())</th>
@for(int i = 0; i < row.cells().size(); i++)
!{Cell cell = row.cells().get(i);}
<td class="${table.headings().get(i).figure() ? "figure" : "text"} ${cell.tone().name().toLowerCase(Locale.ROOT)}">${cell.text()}</td>
@endfor
</tr>
@endfor
</tbody>
</table>
</div>
@for(String note : table.notes())
<p class="note">${note}</p>
@endfor
