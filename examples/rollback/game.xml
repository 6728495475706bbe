<!-- Two players and some crates in a pen. Each pushes the other, so a wrong guess soon shows. -->
<game name="Rollback">
  <type name="wall">
    <Visual shape="box" scale="8 6 1"/>
    <Physics/>
  </type>
  <type name="crate">
    <Visual shape="box" scale="0.8"/>
    <DynamicPhysics mass="2"/>
  </type>
  <type name="player">
    <Visual shape="capsule"/>
    <DynamicPhysics mass="70"/>
    <Controller/>
  </type>
  <screen name="pen">
    <object extends="wall" position="0 -0.5 0"><Visual scale="8 1 8"/></object>
    <object extends="wall" position="0 3 -4"/>
    <object extends="wall" position="0 3 4"/>
    <object extends="wall" position="-4 3 0" rotation="0 90 0"/>
    <object extends="wall" position="4 3 0" rotation="0 90 0"/>
    <object extends="crate" position="0 0.4 0"/>
    <object extends="crate" position="0 1.2 0"/>
    <object extends="crate" position="0 0.4 2"/>
    <object name="one" extends="player" position="-2 1 0"/>
    <object name="two" extends="player" position="2 1 0"><Controller player="2"/></object>
  </screen>
</game>
