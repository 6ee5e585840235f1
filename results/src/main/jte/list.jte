@import java.util.List
@param List<String> items
!{List<String> kept = Words.atMost(HtmlReport.MOST_ROWS, items, "result.json");}
!{int open = kept.size() > HtmlReport.MOST_UNFOLDED ? HtmlReport.MOST_UNFOLDED / 2 : kept.size();}
<ul>
@for(String item : kept.subList(0, open))
<li>${item}</li>
@endfor
</ul>
@if(open < kept.size())
<details>
<summary>${items.size() - open} more</summary>
<ul>
@for(String item : kept.subList(open, kept.size()))
<li>${item}</li>
@endfor
</ul>
</details>
@endif
