local GIFTS = { "wide_gift", "split_gift" }

local function paint(self, glow)
  local share = 0.35 + 0.65 * self.health.current / self.health.max
  self.visual.color = self.color * share
  self.visual.emissive = self.color * glow * share
end

local function explode(self)
  local centre = self.object.position
  world.spawn("explosion", centre)
  for _, other in ipairs(world.tagged("brick")) do
    if other.position:distance(centre) < self.blast then other.Health:damage(3) end
  end
  world.with("Shake")[1].Shake.strength = 0.35
  self.match.Match:sound("bomb.wav")
end

component "Brick" {
  help = "Breaks when its health is gone.",
  fields = {
    color = color "white",
    points = 10,
    blast = { default = 0.0, min = 0, unit = "m", help = "It takes the bricks this near with it." },
    generosity = { default = 0.12, range = { 0, 1 }, help = "The chance that it drops a gift." },
  },
  needs = { health = "Health", visual = "Visual", match = { object = "match" } },

  attach = function(self) paint(self, 0.45) end,

  on = {
    damaged = function(self)
      paint(self, 1)
      self:after(0.08, "cool")
      if not self.health.dead then self.match.Match:sound("wall.wav", 1.5) end
    end,
    -- A bomb takes a moment, so that a chain of them ripples.
    died = function(self) self:after(self.blast > 0 and 0.1 or 0, "burst") end,
  },

  timers = {
    cool = function(self) paint(self, 0.45) end,
    burst = function(self)
      self.match.Match:award(self.points)
      world.spawn("shards", self.object.position).Particles.color = self.color
      if self.blast > 0 then explode(self) end
      if math.random() < self.generosity then
        world.spawn(GIFTS[math.random(#GIFTS)], self.object.position:with("z", 0.6))
      end
      self.object:destroy()
    end,
  },
}
