<!-- The valley and the farm, which the title screen shows too. -->
<objects>
  <!-- The yard is a twelfth of the way from black to white, which puts it at y = 0. -->
  <object name="hills" position="0 -4 0">
    <Terrain heightmap="hills.png" size="240 48 240" faceted="true" color="#74a048"/>
    <TerrainTexture name="dry" splat="paint.png" channel="green" color="#c2b44e"/>
    <TerrainTexture name="earth" splat="paint.png" channel="red" color="#cdab7a"/>
    <TerrainTexture name="rock" min_slope="34" slope_blend="1" color="#8d8298"/>
    <TerrainTexture name="snow" min_height="29" height_blend="0.3" color="#f4f0f6"/>
    <TerrainPhysics/>
  </object>
  <include file="art/scenery.xml"/>

  <object name="clouds">
    <Mover spin="0 0.25 0"/>
    <object extends="cloud" position="-95 78 -190"/>
    <object extends="cloud" position="25 92 -230" scale="9"/>
    <object extends="cloud" position="125 72 -170" rotation="0 150 0"/>
    <object extends="cloud" position="200 82 20" rotation="0 90 0"/>
    <object extends="cloud" position="60 76 190"/>
    <object extends="cloud" position="-120 86 150" rotation="0 130 0"/>
    <object extends="cloud" position="-210 74 -20" rotation="0 80 0"/>
  </object>

  <object name="pond" position="-21 -0.35 13">
    <Visual shape="cylinder" scale="16 0.02 16" color="#4f9fbe" roughness="0.3" shadow="false"/>
    <object extends="reeds" position="5.4 0 1.5"/>
    <object extends="reeds" position="4.8 0 -3"/>
    <object extends="reeds" position="4 0 -3.9" scale="0.8"/>
    <object extends="reeds" position="-2 0 -5.5"/>
    <object extends="reeds" position="-4 0 4"/>
  </object>

  <object name="house" extends="solid" position="-7.5 0 -5" rotation="0 22 0">
    <Visual model="cabin.glb"/>
    <Physics triangle_accurate="true"/>
    <Particles rate="2" lifetime="6" offset="-1.9 5.5 -0.7" speed="0.8" spread="8" size="0.4" end_size="1.8"
               shape="hexagon" spin="20" acceleration="0.15 0 0" prewarm="true" lit="true"
               colors="#e8dcdcb0; #e8dcdc00"/>
    <object name="windows"><Visual model="panes.glb" color="#ffc45c" unlit="true"/></object>
    <object name="inside" position="0 0.3 0.4"/>
    <object extends="pumpkin" position="1.5 0 2.8"/>
    <object extends="pumpkin" position="2.2 0 2.9" scale="0.7"/>
    <object extends="pumpkin" position="-1.6 0 2.8" scale="1.2"/>
  </object>
  <object name="windmill" extends="solid" position="11 0 -9" rotation="0 -30 0" scale="1.2">
    <Visual model="tower.glb"/>
    <Collider size="2 6 2" offset="0 3 0"/>
    <object name="rotor" position="0 6.9 0.75">
      <Visual model="rotor.glb"/>
      <Mover spin="0 0 -50"/>
    </object>
  </object>
  <object extends="maple" position="-16 0 -4" scale="1.4"/>
  <object extends="birch" position="-5 0 -12" scale="1.3"/>

  <object name="fire" extends="campfire" position="-10.5 0 3"/>
  <object name="bench" extends="solid" position="-12.3 0 1.9" rotation="0 58 0">
    <Visual model="bench.glb"/>
  </object>

  <object name="crate1" extends="crate" position.x="-2.7" position.z="-6.2" rotation="0 12 0"/>
  <object name="crate2" extends="crate" position.x="-2.9" position.z="-7.3" rotation="0 -5 0"/>
  <object name="crate3" extends="crate" position="-2.8 1.35 -6.75" rotation="0 25 0"/>

  <object name="haystack" position="10.5 0 10">
    <object extends="bale" position="-4 0 0" rotation="0 6 0"/>
    <object extends="bale" position="-2 0 0"/>
    <object extends="bale" position="-2 0.8 0" rotation="0 86 0"/>
    <object extends="bale"/>
    <object extends="bale" position="0 0.8 0" rotation="0 93 0"/>
    <object extends="bale" position="0 1.6 0" rotation="0 -5 0"/>
  </object>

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
    <object name="ewe" extends="sheep" position="-1.2 0 1.2" rotation="0 100 0"/>
    <object name="ram" extends="sheep" position="1.2 0 0.8" rotation="0 -60 0">
      <TemporalTrigger enabled="false"/>
    </object>
    <object name="lamb" extends="sheep" position="-0.8 0 -1.2" rotation="0 170 0" scale="0.7">
      <TemporalTrigger delay="11">
        <PositionalAudio pitch="1.4"/>
      </TemporalTrigger>
    </object>
  </object>

  <object name="stones" position="0 0 -64">
    <object extends="menhir" position="4.2 0 3.6" rotation="0 20 4"/>
    <object extends="menhir" position="5.4 0 -1.2" rotation="3 80 0" scale="1.25"/>
    <object extends="menhir" position="2.4 0 -5" rotation="0 140 -5"/>
    <object extends="menhir" position="-2.4 0 -5" rotation="-4 200 0" scale="1.35"/>
    <object extends="menhir" position="-5.4 0 -1.2" rotation="0 260 6" scale="0.9"/>
    <object extends="menhir" position="-4.2 0 3.6" rotation="0 320 0" scale="1.15"/>
  </object>
</objects>
