<!-- Build as CMakeLists.txt says. Play: build/game. Check: build/game check. Test: build/game test -->
<game name="My game" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
      xsi:noNamespaceSchemaLocation="tenon.xsd">

  <type name="block">
    <Visual shape="box" color="#c9b48a"/>
    <Physics/>
  </type>

  <type name="crate" extends="block">
    <Visual color="peru"/>
    <Physics remove="true"/>
    <DynamicPhysics mass="15"/>
  </type>

  <screen name="level">
    <object name="weather"><Sky haze="120"/></object>
    <object name="ground" extends="block" position="0 -0.5 0" scale="400 1 400">
      <Visual color="#6f9a4a"/>
    </object>
    <object name="step" extends="block" position="0 0.4 -10" scale="5 0.8 4"/>
    <object name="tower" extends="block" position="0 0.8 -14" scale="5 1.6 4"/>
    <object extends="crate" position="-3 0.5 -4"/>
    <object extends="crate" position="-3.2 1.5 -4" rotation="0 25 0"/>
    <object extends="crate" position="3 0.5 -6" rotation="0 -15 0"/>

    <object name="prize" position="0 2.8 -14" rotation="30 0 30">
      <Visual scale="0.7" color="gold"/>
      <Mover spin="0 120 0"/>
      <Bob height="0.3"/>
      <PositionalTrigger radius="1.5" tag="player"/>
      <on event="entered" push="won"/>
    </object>

    <object name="player" position="0 1 0" tags="player">
      <Visual shape="capsule" color="tomato"/>
      <DynamicPhysics mass="70"/>
      <Controller speed="6" jump="6"/>
      <PlayerCamera offset="0 3.5 7"/>
    </object>

    <object name="hint">
      <Label text="Reach the gold. WASD walks, and Space jumps." anchor="bottom"/>
    </object>
    <on action="pause" quit="true"/>
  </screen>

  <screen name="won" blocks_update="true" blocks_input="true">
    <object name="menu">
      <Panel>
        <Label text="You win!" font_size="48" bold="true"/>
        <Button text="Play again"><on event="clicked" switch_all="level"/></Button>
        <Button text="Quit"><on event="clicked" quit="true"/></Button>
      </Panel>
    </object>
  </screen>
</game>
