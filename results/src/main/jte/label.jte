@param Label label
<span class="${label.cssClass()}">${label.pair().label()}</span>@if(!label.flag().isEmpty()) <span class="bad">[${label.flag()}]</span>@endif@if(!label.detail().isEmpty()) <small>${label.detail()}</small>@endif
