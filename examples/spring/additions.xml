<!-- What docs/programming.md adds to the game.xml of the C template. tests/install/ways.sh does so. -->
<game>
  <script file="altimeter.lua"/>
  <type name="spring">
    <Visual shape="cylinder" scale="2 0.1 2" color="royalblue"/>
    <Spring speed="10"/>
    <PositionalTrigger radius="1.4" tag="player"/>
    <on event="entered" call="self.Spring.throw" from="other"/>
  </type>

  <screen name="level">
    <object name="pad" extends="spring" position="4 0 -2">
      <Altimeter/>
      <Readout format="Best flight: {self.Altimeter.best|1} m" anchor="top"/>
      <on event="threw" call="self.Altimeter.follow" from="other"/>
      <on event="record" set="self.Visual.color" to="gold"/>
    </object>
  </screen>
</game>
