<objects>
  <object name="included" position="0 1 0"/>
</objects>
