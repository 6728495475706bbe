-- Writes Comet's sounds: lua tools/comet/sounds.lua samples/comet/sounds
local RATE = 22050

-- A note is { start, length, first pitch, last pitch, noise }, in seconds and semitones above A4.
local sounds = {
  wall = { { 0, 0.07, -9, -9 } },
  paddle = { { 0, 0.14, -17, -12 } },
  brick = { { 0, 0.22, 3, 3 }, { 0, 0.08, 15, 15 } },
  bomb = { { 0, 0.55, -24, -44, 2.5 } },
  miss = { { 0, 0.6, -5, -29 } },
  gift = { { 0, 0.12, 3, 3 }, { 0.07, 0.12, 10, 10 }, { 0.14, 0.25, 15, 15 } },
  clear = { { 0, 0.3, 3, 3 }, { 0.12, 0.3, 7, 7 }, { 0.24, 0.3, 10, 10 }, { 0.36, 0.7, 15, 15 } },
}

local function add_note(samples, start, length, from, to, noise)
  local first, count = math.floor(start * RATE), math.floor(length * RATE)
  local phase, seed, rumble = 0, 1, 0
  for i = 1, count do
    local share = i / count
    phase = phase + 2 * math.pi * 440 * 2 ^ ((from + (to - from) * share) / 12) / RATE
    seed = seed * 48271 % 2147483647
    rumble = rumble + (seed / 2 ^ 30 - 1 - rumble) * 0.15
    local wave = math.sin(phase) + 0.3 * (1 - share) * math.sin(3 * phase) + (noise or 0) * rumble
    samples[first + i] = (samples[first + i] or 0) + wave * math.min(i / 50, 1) * (1 - share) ^ 2
  end
end

for name, notes in pairs(sounds) do
  local samples = {}
  for _, note in ipairs(notes) do add_note(samples, table.unpack(note)) end
  for i, sample in ipairs(samples) do
    samples[i] = string.pack("<i2", math.floor(30000 * sample / (1 + math.abs(sample))))
  end
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, RATE, 2 * RATE, 2, 16)
  local body = string.pack("<c4c4s4c4s4", "WAVE", "fmt ", format, "data", table.concat(samples))
  local file <close> = assert(io.open(arg[1] .. "/" .. name .. ".wav", "wb"))
  assert(file:write(string.pack("<c4s4", "RIFF", body)))
end
