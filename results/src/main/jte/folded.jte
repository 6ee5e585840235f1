@param String id
@param String title
@param Table table
@param boolean telling = true
@if(!table.isEmpty())
<details id="${id}" class="part" open="${telling && table.rows().size() <= HtmlReport.MOST_UNFOLDED}">
<summary><h3>${title}</h3> <small>${Words.counted(table.rows().size(), "row")}</small></summary>
@template.table(table)
</details>
@endif
