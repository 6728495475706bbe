---@meta
-- Annotations for the Lua language server, from `tenon schema --lua`.

---@class Vector
---@field length fun(self): number
---@field normalized fun(self): self Of length 1. The zero vector stays zero.
---@field dot fun(self, other: self): number
---@field distance fun(self, other: self): number
---@field lerp fun(self, to: self, t: number): self
---@field with fun(self, axis: string, value: number): self A copy with one axis replaced.

---@class vec2: Vector
---@field x number
---@field y number
---@field rotated fun(self, degrees: number): vec2 Anticlockwise.
---@operator add(vec2): vec2
---@operator sub(vec2): vec2
---@operator mul(vec2|number): vec2
---@operator div(vec2|number): vec2
---@operator unm: vec2

---@class vec3: Vector
---@field x number
---@field y number
---@field z number
---@field cross fun(self, other: vec3): vec3
---@field rotated fun(self, degrees: number, axis?: vec3): vec3 By default about +Y.
---@operator add(vec3): vec3
---@operator sub(vec3): vec3
---@operator mul(vec3|number): vec3
---@operator div(vec3|number): vec3
---@operator unm: vec3

---@class color: Vector
---@field r number
---@field g number
---@field b number
---@field a number
---@operator add(color): color
---@operator mul(color|number): color

---@type fun(x?: number, y?: number): vec2
vec2 = nil
---@type fun(x?: number, y?: number, z?: number): vec3
vec3 = nil
---@type fun(r_or_name: number|string, g?: number, b?: number, a?: number): color
color = nil

---@type fun(x: number, low: number, high: number): number
math.clamp = nil
---@type fun(from: number, to: number, t: number): number
math.lerp = nil

---@class Object
---@field name string
---@field tags string
---@field exists boolean False once it is destroyed. Anything else is then an error.
---@field enabled boolean
---@field parent Object? A new one counts from the next tick, and keeps its place in the world.
---@field children Object[]
---@field position vec3 Relative to the parent. A write shows when the tick commits.
---@field rotation vec3 In degrees.
---@field scale vec3
---@field velocity vec3
---@field angular_velocity vec3 In degrees a second.
---@field world_position vec3
---@field forward vec3
---@field right vec3
---@field up vec3
---@field to_world fun(self, point: vec3): vec3
---@field translate fun(self, offset: vec3)
---@field teleport fun(self, position: vec3) Sets a position that drawing jumps to.
---@field rotate fun(self, degrees: number, axis?: vec3) By default about +Y.
---@field look_at fun(self, point: vec3)
---@field has_tag fun(self, tag: string): boolean
---@field find fun(self, path: string): Object? Among its children, then its siblings, then outward.
---@field get fun(self, class: string, name?: string): any
---@field get_all fun(self, class?: string): any[]
---@field add fun(self, class: string, fields?: table): any
---@field destroy fun(self)

---@class Component
---@field object Object
---@field name string
---@field class string
---@field exists boolean
---@field enabled boolean
---@field enable_children fun(self, enabled: boolean)
---@field remove fun(self)
---@field is_changed fun(self, field?: string): boolean
---@field raise fun(self, event: string, value?: any, other?: Object)
---@field after fun(self, seconds: number, timer: string)
---@field every fun(self, seconds: number, timer: string)
---@field cancel fun(self, timer: string)
---@field time_left fun(self, timer: string): number?

---@class Event
---@field source Component
---@field other Object?
---@field value any

---@class Declaration<T>: { help?: string, extends?: string, was?: string, version?: integer, migrate?: (fun(old: (fun(field: string): any), version: integer): table?), order?: integer, fields?: table, needs?: table, events?: table, methods?: table<string, table|fun(self: T, ...: any): any>, on?: table<string, fun(self: T, event: Event)>, timers?: table<string, fun(self: T)>, attach?: fun(self: T), detach?: fun(self: T), enable?: fun(self: T), disable?: fun(self: T), update?: fun(self: T, dt: number), moved?: fun(self: T), changed?: fun(self: T), commit?: fun(self: T), draw?: fun(self: T) }

---Declares a class of component: component "Name" { ... }
---@generic T
---@param name `T`
---@return fun(declaration: Declaration<T>)
function component(name) end

---@class Placement
---@field position? vec3
---@field rotation? vec3
---@field scale? vec3|number
---@field velocity? vec3
---@field name? string
---@field tags? string
---@field parent? Object

---@class Filter
---@field ignore? Object|false By default the running component's object.
---@field ignore_layers? string|string[]
---@field sensors? boolean
---@field fixed_only? boolean

---@class Hit
---@field object Object
---@field point vec3
---@field normal vec3
---@field distance number

---@class tenon.world
---@field spawn fun(type?: string, place?: vec3|Placement): Object
---@field type_field fun(type: string, field: string): any Such as "Health.max". Nothing is spawned.
---@field find fun(path: string, screen?: string): Object?
---@field tagged fun(tag: string, screen?: string): Object[]
---@field with fun(class: string, screen?: string): Object[]
---@field cast_ray fun(from: vec3, to: vec3, filter?: Filter): Hit?
---@field cast_sphere fun(from: vec3, to: vec3, radius: number, filter?: Filter): Hit?
---@field overlap_sphere fun(centre: vec3, radius: number, filter?: Filter): Object[]
---@field pixel_ray fun(pixel: vec2): vec3?, vec3?
---@field to_pixel fun(point: vec3): vec2?
---@field play fun(file: string, mix?: { volume?: number, pitch?: number })
---@field draw_line fun(from: vec3, to: vec3, color?: color|string, width?: number)
---@field draw_circle fun(centre: vec3, radius: number, color?: color|string, width?: number, axis?: vec3) By default about +Y.
---@field draw_sphere fun(centre: vec3, radius: number, color?: color|string, width?: number)
---@field ticks fun(): integer
---@field gravity fun(): vec3
world = {}

---@class tenon.input
---@field held fun(action: string, player?: integer): boolean
---@field pressed fun(action: string, player?: integer): boolean
---@field released fun(action: string, player?: integer): boolean
---@field value fun(action: string, player?: integer): number
---@field axis fun(negative: string, positive: string, player?: integer): number
---@field pointer fun(): { position: vec2, motion: vec2, view_size: vec2, wheel: number, present: boolean }
---@field over_widget fun(): boolean Whether the pointer is over a Button, or a Panel that can be seen.
input = {}

---@class tenon.screens
---@field push fun(name: string, loading_screen?: string)
---@field pop fun(name?: string)
---@field switch fun(name: string, loading_screen?: string)
---@field switch_all fun(name: string, loading_screen?: string)
---@field restart fun(name?: string, loading_screen?: string)
---@field is_active fun(name: string): boolean
screens = {}

---@class tenon.game
---@field quit fun()
---@field time_scale fun(): number
---@field set_time_scale fun(scale: number) From 0.01 to 100.
---@field save fun(slot: string)
---@field load fun(slot: string): boolean
---@field has_save fun(slot: string): boolean
---@field delete_save fun(slot: string)
---@field saves fun(): string[]
game = {}
