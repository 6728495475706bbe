<types>
  <type name="living"><Health max="50"/></type>
</types>
