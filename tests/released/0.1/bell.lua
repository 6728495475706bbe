component "Bell" {
  fields = {
    period = { default = 1.5, range = { 0, 60 }, unit = "s", was = "delay" },
    strokes = { default = 0, runtime = true },
    heard = { item = "float", runtime = true },
    mood = { choices = { "calm", "alarmed" } },
  },
  needs = { sound = "Sound" },
  events = { rang = { carries = "float" } },
  methods = { alarm = function(self) self.mood = "alarmed" end },
  timers = {
    ring = function(self)
      self.strokes = self.strokes + 1
      table.insert(self.heard, self.strokes * 0.5)
      self.sound:play()
      self:raise("rang", self.strokes)
      self:after(self.period, "ring")
    end,
  },
  attach = function(self) self:after(self.period, "ring") end,
}
