<!-- Play: tenon run . (add the flag "watch" to see edits at once). Test: tenon test . -->
<game name="My game" clear_color="#1d2b45" gravity="0 -25 0"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
      xsi:noNamespaceSchemaLocation="tenon.xsd">

  <!-- Give a Sprite a texture="picture.png" to show your own art. -->
  <type name="ledge">
    <Sprite color="#4f9d69"/>
    <Collider/>
    <Physics/>
  </type>

  <screen name="level">
    <object name="camera" position="0 0 10"><Camera orthographic="true" height="14"/></object>
    <object name="floor" extends="ledge" position="0 -6 0" scale="40 2 1"/>
    <object name="step" extends="ledge" position="-1 -4.25 0" scale="4 1.5 1"/>
    <object name="tower" extends="ledge" position="4 -3.5 0" scale="6 3 1"/>
    <object extends="ledge" position="-12.5 0 0" scale="1 20 1"/>
    <object extends="ledge" position="12.5 0 0" scale="1 20 1"/>

    <object name="prize" position="5.5 -1 0">
      <Sprite size="0.7 0.7" color="gold"/>
      <Mover spin="0 0 120"/>
      <PositionalTrigger radius="1.2" tag="player"/>
      <on event="entered" push="won"/>
    </object>

    <object name="player" position="-9 -4.5 0" tags="player">
      <Sprite color="tomato"/>
      <Collider shape="sphere"/>
      <DynamicPhysics plane="xy" fixed_rotation="true"/>
      <Controller speed="7" jump="11"/>
    </object>

    <object name="hint">
      <Label text="Reach the gold. A and D run, and Space jumps." anchor="top"/>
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
