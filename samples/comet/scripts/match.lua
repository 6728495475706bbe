local levels = require "levels"

local function build_wall(level)
  local wall = levels.walls[(level - 1) % #levels.walls + 1]
  for row, line in ipairs(wall) do
    for column, mark in line:gmatch("()(%S)") do
      local place = vec3((column - 6) * 1.5, 14.8 - row * 0.76, 0)
      local brick = world.spawn(levels.types[mark] or "brick", place)
      brick.Brick.color = levels.colors[tonumber(mark) or mark]
    end
  end
end

component "Match" {
  help = "Builds the walls, serves the balls and keeps the score.",
  fields = {
    level = { default = 1, min = 1 },
    lives = { default = 3, min = 0 },
    demo = { default = false, help = "It plays in silence, for ever." },
    score = { default = 0, runtime = true },
    combo = { default = 0, runtime = true, help = "Bricks broken since the paddle was touched." },
  },
  events = { lost = "The last ball is gone." },

  attach = function(self)
    build_wall(self.level)
    world.spawn("ball")
  end,

  update = function(self)
    if self:time_left("next_level") or self:time_left("next_ball") then
      return
    elseif #world.tagged("brick") == 0 then
      for _, ball in ipairs(world.tagged("ball")) do
        world.spawn("explosion", ball.position)
        ball:destroy()
      end
      self:sound("clear.wav")
      self:after(1.5, "next_level")
    elseif #world.tagged("ball") == 0 then
      self.lives = self.demo and self.lives or math.max(self.lives - 1, 0)
      self.combo = 0
      self:sound("miss.wav")
      self:after(1, "next_ball")
    end
  end,

  timers = {
    next_level = function(self)
      self.level = self.level + 1
      build_wall(self.level)
      world.spawn("ball")
    end,
    next_ball = function(self)
      if self.lives > 0 then world.spawn("ball") else self:raise("lost") end
    end,
  },

  methods = {
    award = function(self, points)
      self.combo = self.combo + 1
      self.score = self.score + points * math.min(self.combo, 10)
      self:sound("brick.wav", 2 ^ (math.min(self.combo - 1, 12) / 12))
    end,
    sound = function(self, file, pitch)
      if not self.demo then world.play(file, { pitch = pitch, volume = 0.6 }) end
    end,
  },
}

component "Hud" {
  help = "Shows the match on its object's labels.",
  needs = { match = { object = "match" } },
  commit = function(self)
    local match, ball = self.match.Match, world.tagged("ball")[1]
    local texts = {
      score = tostring(match.score),
      combo = match.combo > 1 and "× " .. math.min(match.combo, 10) or "",
      level = "Level " .. match.level,
      lives = ("●"):rep(match.lives, " "),
      hint = match:time_left("next_level") and "Cleared!" or ball and ball.Ball.held and "Space to serve" or "",
    }
    for name, text in pairs(texts) do
      self.object:get("Label", name).text = text
    end
  end,
}

component "Result" {
  help = "Shows the score of the match on the screen below.",
  needs = { label = { class = "Label", named = "result" } },
  attach = function(self)
    local match = world.find("match", "play")
    self.label.text = ("%d points"):format(match and match.Match.score or 0)
  end,
}

component "Shake" {
  help = "Jolts its object, which then settles.",
  fields = {
    strength = { default = 0.0, runtime = true, unit = "m" },
    home = { default = vec3(), runtime = true },
  },
  attach = function(self) self.home = self.object.position end,
  update = function(self, dt)
    if self.strength > 0 then
      self.strength = math.max(self.strength - 1.2 * dt, 0)
      local way = vec3(1, 0, 0):rotated(math.random(360), vec3(0, 0, 1))
      self.object.position = self.home + way * self.strength
    end
  end,
}
