@param Label label
<span class="named ${label.cssClass()}">${label.store()}</span>@if(!label.flag().isEmpty()) <span class="bad">[${label.flag()}]</span>@endif@if(!label.detail().isEmpty()) <small>${label.detail()}</small>@endif
