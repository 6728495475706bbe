local PADDLE_TOP <const> = 1.1

local function wait_on_paddle(self)
  self.object.position = self.paddle.position:with("y", PADDLE_TOP + 0.05)
  if input.pressed("jump") or self.paddle.Paddle.autopilot then
    self:launch(self.paddle.Paddle.drift < 0 and -20 or 20)
  end
end

local function bounce(self, hit)
  local way = self.way - hit.normal * 2 * self.way:dot(hit.normal)
  self.way = way:with("z", 0):normalized()
  if hit.object.Health then
    hit.object.Health:damage(1)
  else
    self.match.Match:sound("wall.wav")
  end
  return (hit.point + hit.normal * 0.01):with("z", 0)
end

component "Ball" {
  help = "Flies straight, and bounces off the paddle, the rails and the bricks.",
  fields = {
    speed = { default = 11.0, range = { 1, 22 }, unit = "m/s" },
    held = { default = true, runtime = true, help = "It waits to be served." },
    way = { default = vec3(0, 1, 0), runtime = true },
  },
  needs = { paddle = { object = "paddle" }, match = { object = "match" } },

  attach = function(self)
    self.speed = math.min(self.speed + self.match.Match.level - 1, 22)
    if self.held then self.object:teleport(self.paddle.position:with("y", PADDLE_TOP)) end
  end,

  update = function(self, dt)
    if self.held then return wait_on_paddle(self) end
    local from = self.object.position
    local to = from + self.way * self.speed * dt
    local hit = world.cast_ray(from, to)
    local along = self.way.y < 0 and to.y < PADDLE_TOP and to.y > 0.3 and self.paddle.Paddle:along(to.x)
    if hit then
      to = bounce(self, hit)
    elseif along then
      self:launch(along * 62)
      self.speed = math.min(self.speed + 0.2, 22)
      self.match.Match.combo = 0
      self.match.Match:sound("paddle.wav")
    elseif to.y < -2 then
      self.object:destroy()
    end
    self.object.position = to
  end,

  methods = {
    launch = function(self, degrees_right)
      self.held = false
      self.way = vec3(0, 1, 0):rotated(degrees_right, vec3(0, 0, -1))
    end,
  },
}
