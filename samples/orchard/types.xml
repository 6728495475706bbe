<types>
  <!-- The map's object layer spawns the hedgehog, as orchard/player. -->
  <type name="orchard">
    <TileMap file="orchard.tmx" foreground="crowns" friction="0"/>
    <object name="camera" position="0 0 10">
      <Camera orthographic="true" height="11.25" min_aspect="1.5" pixels_per_unit="16"/>
    </object>
  </type>

  <type name="picture">
    <Sprite pixels_per_unit="16" sort_by_y="true"/>
  </type>
  <type name="hedgehog_picture" extends="picture">
    <Sprite texture="hedgehog.png" columns="8"/>
  </type>
  <type name="apple_picture" extends="picture">
    <Sprite texture="apple.png" columns="8" pivot="0.5 0.75" fps="16" loop="false"/>
  </type>
  <type name="wasp_picture" extends="picture">
    <Sprite texture="wasp.png" columns="2" pivot="0.5 0.4" fps="20" layer="1"/>
  </type>

  <type name="hedgehog" extends="hedgehog_picture" tags="player">
    <Sprite fps="10"/>
    <Collider shape="sphere" size="0.7"/>
    <DynamicPhysics plane="xy" fixed_rotation="true" friction="0"/>
    <Health max="3">
      <on event="damaged" call="self.Sound:sting.play"/>
      <on event="died" push="over"/>
    </Health>
    <Sound name="sting" file="sting.wav" autoplay="false"/>
    <Sound name="roll" file="roll.wav" autoplay="false"/>
    <Hedgehog/>
  </type>

  <type name="apple" extends="apple_picture" tags="apple">
    <PositionalTrigger radius="0.75">
      <on event="entered" call="self.Prize.award"/>
    </PositionalTrigger>
    <Prize points="10"/>
  </type>

  <type name="wasp" extends="wasp_picture">
    <Wasp/>
    <Prize points="25"/>
  </type>

  <!-- What a prize leaves behind. -->
  <type name="sparkle">
    <Sprite texture="sparkle.png" columns="6" pixels_per_unit="16" fps="16" loop="false" layer="2"/>
    <Label anchor="object" offset="0 -44" font_size="28" bold="true" color="#fff3b0"/>
    <Sound file="prize.wav" volume="0.7"/>
    <Mover velocity="0 0.8 0"/>
    <Lifetime seconds="0.7"/>
  </type>

  <type name="menu">
    <Panel color="#2e2218" border="3" border_color="#8a6a42" padding="32"/>
  </type>
  <type name="badge">
    <Panel layout="row" color="#2e2218" border="0" radius="12" padding="9"/>
  </type>
  <type name="shade">
    <Panel stretch="both" color="#0c181099"/>
  </type>
</types>
