<game name="Homestead" init="title">
  <path dir="art"/>
  <action name="swing" keys="f" mouse="left" buttons="east"/>
  <include file="types.xml"/>
  <include file="actors.xml"/>
  <include file="door.xml"/>
  <include file="menus.xml"/>
  <include file="valley.xml"/>
</game>
