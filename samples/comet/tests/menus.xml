<play name="the title plays itself, and the menus lead everywhere">
  <expect value="match.Match.level" equals="3" ticks="20000"/>
  <press action="ui_accept"/>
  <expect screen="play" ticks="3"/>
  <press action="pause"/>
  <expect screen="pause" ticks="3"/>
  <press action="ui_down"/>
  <press action="ui_accept"/>
  <expect screen="title" ticks="3"/>
</play>
