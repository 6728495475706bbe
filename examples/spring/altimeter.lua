component "Altimeter" {
  help = "Measures how high an object flies.",
  fields = {
    best = { default = 0.0, unit = "m", runtime = true },
    flier = { kind = "object", runtime = true },
  },
  events = { record = { carries = "float", help = "A flight was the highest yet." } },
  methods = {
    follow = { takes = { "object" }, call = function(self, flier) self.flier = flier end },
  },
  update = function(self)
    local flier = self.flier
    if flier and flier.exists and flier.velocity.y < -0.1 then -- It has begun to fall.
      self.flier = nil
      if flier.position.y > self.best then
        self.best = flier.position.y
        self:raise("record", self.best)
      end
    end
  end,
}
