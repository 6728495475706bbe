<types>
  <type name="solid"><Visual/><Physics/></type>
  <type name="crate" extends="solid" tags="loose">
    <Visual color="peru"/>
    <Physics remove="true"/>
    <DynamicPhysics mass="15"/>
  </type>
  <type name="spark"><Visual shape="sphere" scale="0.1"/><Lifetime seconds="1.2"/></type>
  <type name="wheel"><Visual shape="cylinder" scale="0.8 0.2 0.8" rotation="0 0 90"/><Wheel radius="0.4"/></type>
</types>
