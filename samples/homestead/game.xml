<game name="Homestead" init="valley">
  <path dir="art"/>
  <action name="look_left" keys="q" axis="-right_x"/>
  <action name="look_right" keys="e" axis="+right_x"/>
  <include file="types.xml"/>
  <include file="valley.xml"/>

  <screen name="pause" blocks_update="true" blocks_input="true">
    <object name="shade">
      <Panel stretch="both" color="#2a1c1066"/>
    </object>
    <object name="menu">
      <Panel color="#33261cf0">
        <Label text="Paused" font_size="36" bold="true" color="#f2e8d0"/>
        <Button name="resume" text="Resume" color="#6f4b33" shortcut="pause">
          <on event="clicked" pop="true"/>
        </Button>
        <Button name="restart" text="Start again" color="#6f4b33">
          <on event="clicked" switch_all="valley"/>
        </Button>
        <Button name="quit" text="Quit" color="#6f4b33">
          <on event="clicked" quit="true"/>
        </Button>
      </Panel>
    </object>
  </screen>
</game>
