local HALF_COURT <const> = 9

local function lowest_ball()
  local balls = world.tagged("ball")
  table.sort(balls, function(a, b) return a.position.y < b.position.y end)
  return balls[1]
end

-- The autopilot meets the ball off centre, so that it never bounces straight up and down.
local function autopilot(self)
  local ball = lowest_ball()
  local goal = ball and ball.position.x + 0.9 * math.sin(world.ticks() / 70) or 0
  return math.clamp(goal - self.object.position.x, -1, 1)
end

component "Paddle" {
  help = "Slides left and right.",
  fields = {
    speed = { default = 17.0, min = 0, unit = "m/s" },
    autopilot = false,
    width = { default = 3.0, runtime = true },
    drift = { default = 0.0, runtime = true },
  },
  needs = { visual = "Visual" },

  update = function(self, dt)
    local wish = self.autopilot and autopilot(self) or input.axis("left", "right")
    self.drift = math.lerp(self.drift, wish * self.speed, 22 * dt)
    self.width = math.lerp(self.width, self:time_left("wide") and 5 or 3, 8 * dt)
    local limit, position = HALF_COURT - self.width / 2, self.object.position
    self.object.position = position:with("x", math.clamp(position.x + self.drift * dt, -limit, limit))
    self.visual.scale = self.visual.scale:with("y", self.width / 2)
  end,

  -- The paddle is wide for as long as this timer runs.
  timers = { wide = function() end },

  methods = {
    -- Where a point lies along the paddle, from -1 to 1, or nil if it is not over it.
    along = function(self, x)
      local share = (x - self.object.position.x) / (self.width / 2 + 0.35)
      return math.abs(share) <= 1 and share or nil
    end,
  },
}

local powers = {
  wide = function(paddle) paddle:after(12, "wide") end,
  split = function(paddle)
    for _, degrees in ipairs { -25, 25 } do
      world.spawn("ball", paddle.object.position + vec3(0, 0.6, 0)).Ball:launch(degrees)
    end
  end,
}

component "Gift" {
  help = "Gives a power to the paddle that catches it.",
  fields = { power = { choices = { "wide", "split" } } },
  needs = { paddle = { object = "paddle" }, match = { object = "match" } },
  update = function(self)
    local position = self.object.position
    if math.abs(position.y - self.paddle.position.y) < 0.6 and self.paddle.Paddle:along(position.x) then
      powers[self.power](self.paddle.Paddle)
      self.match.Match:sound("gift.wav")
      self.object:destroy()
    elseif position.y < -3 then
      self.object:destroy()
    end
  end,
}
