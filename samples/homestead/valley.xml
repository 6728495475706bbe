<screen name="valley">
  <on action="pause" push="pause"/>

  <object name="weather">
    <Sky zenith="#3d84d4" horizon="#d3e4ee" ground="#b39868" haze="240"/>
    <Light color="#fff3de" intensity="1.15" direction="0.62 -0.62 -0.48" shadow_distance="60"/>
    <Sound file="wind.wav" loop="true" volume="0.12"/>
  </object>
  <object name="clouds">
    <Mover spin="0 0.25 0"/>
    <object extends="cloud" position="-95 58 -190"/>
    <object extends="cloud" position="25 66 -230" scale="9"/>
    <object extends="cloud" position="125 55 -170" rotation="0 150 0"/>
    <object extends="cloud" position="200 62 20" rotation="0 90 0"/>
    <object extends="cloud" position="60 56 190"/>
    <object extends="cloud" position="-120 66 150" rotation="0 130 0"/>
    <object extends="cloud" position="-210 54 -20" rotation="0 80 0"/>
  </object>

  <!-- The yard is an eighth of the way from black to white, which puts it at y = 0. -->
  <object name="hills" position="0 -4 0">
    <Terrain heightmap="hills.png" size="192 32 192" texture="ground.png" tile="14"
             cliff_color="#e8b8a8" cliff_slope="40"/>
    <TerrainPhysics/>
  </object>
  <include file="art/scenery.xml"/>

  <object name="player" extends="farmer" position="0 0 7"/>

  <object name="cabin" extends="solid" position="-6.5 0 -6" rotation="0 22 0">
    <Visual model="cabin.glb"/>
    <Physics triangle_accurate="true"/>
  </object>
  <object name="windmill" extends="solid" position="10 0 -9" rotation="0 -30 0">
    <Visual model="tower.glb"/>
    <Collider size="2 6 2" offset="0 3 0"/>
    <object name="rotor" position="0 6.9 0.75">
      <Visual model="rotor.glb"/>
      <Mover spin="0 0 -50"/>
    </object>
  </object>
  <object extends="oak" position="-13 0 -3" scale="1.3"/>
  <object extends="stones" position="-0.3 0 9"/>
  <object extends="stones" position="-1 0 4.1" rotation="0 14 0"/>
  <object extends="stones" position="-3.3 0 -0.4" rotation="0 42 0"/>

  <object name="crate1" extends="crate" position.x="-4.6" position.z="3.4" rotation="0 12 0"/>
  <object name="crate2" extends="crate" position.x="-5.7" position.z="3.3" rotation="0 -5 0"/>
  <object name="crate3" extends="crate" position="-5.15 1.35 3.35" rotation="0 25 0"/>
  <object name="crate4" extends="crate" position.x="0" position.z="-2" rotation="0 3 0"/>

  <object name="pen" position="8.5 0 0">
    <object name="fence1" extends="fence" position="-3 0 4.5"/>
    <object extends="rail" position="0 0 4.5"/>
    <object extends="rail" position="3 0 4.5"/>
    <object extends="rail" position="4.5 0 3" rotation="0 90 0"/>
    <object extends="rail" position="4.5 0 0" rotation="0 90 0"/>
    <object name="fence2" extends="fence" position="4.5 0 -3" rotation="0 90 0">
      <PositionalAudio pitch="1.08"/>
    </object>
    <object extends="rail" position="3 0 -4.5" rotation="0 180 0"/>
    <object extends="rail" position="0 0 -4.5" rotation="0 180 0"/>
    <object extends="rail" position="-3 0 -4.5" rotation="0 180 0"/>
    <object extends="rail" position="-4.5 0 -3" rotation="0 -90 0"/>
    <object extends="rail" position="-4.5 0 0" rotation="0 -90 0"/>
    <object extends="rail" position="-4.5 0 3" rotation="0 -90 0"/>
    <object name="ewe" extends="grazing" position="-0.8 0 0.8" rotation="0 -100 0"/>
    <object name="lamb" extends="grazing" position="0.8 0 -0.8" rotation="0 170 0">
      <object name="sheep" scale="0.7">
        <TemporalTrigger delay="11">
          <PositionalAudio pitch="1.4"/>
        </TemporalTrigger>
      </object>
    </object>
  </object>

  <object name="hint">
    <Panel anchor="bottom_left" padding="10" radius="10" border="0" color="#33261cb0">
      <Label font_size="16" color="#f2e8d0" text="WASD walk  ·  Q E look  ·  Space jump  ·  Esc pause"/>
    </Panel>
  </object>
</screen>
