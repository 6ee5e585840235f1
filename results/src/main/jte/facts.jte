@import java.util.List
@param List<Setup.Fact> facts
<dl>
@for(Setup.Fact fact : facts)
<dt>${fact.name()}</dt><dd>${fact.value()}</dd>
@endfor
</dl>
