<play name="the menus work by keys and by the pointer">
  <expect screen="title"/>
  <press action="ui_down"/>
  <expect value="menu.Button:quit.focused" equals="true"/>
  <expect picture="title.png" width="320" height="180"/>
  <press action="ui_down"/>
  <press action="ui_accept"/>
  <wait ticks="2"/>
  <expect screen="play"/>

  <!-- The button in the corner pauses, and the key resumes. -->
  <click x="1225" y="45"/>
  <wait ticks="2"/>
  <expect screen="pause"/>
  <press action="pause"/>
  <wait ticks="2"/>
  <expect screen="play"/>

  <press action="pause"/>
  <wait ticks="2"/>
  <click x="640" y="425"/>
  <wait ticks="2"/>
  <expect screen="title"/>
</play>
