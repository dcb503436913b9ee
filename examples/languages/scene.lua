-- Draws a small isometric scene on each backend in turn, and writes it to scene.ppm.

local ffi = require("ffi")
local rst = require("rastrum")

local WIDTH, HEIGHT, SIDE = 320, 176, 4

local renderer = rst.Renderer.create({ backend = rst.BACKEND_SOFTWARE })
local target = rst.Image.create(renderer, { width = WIDTH, height = HEIGHT })
local canvas = rst.Canvas.create(renderer, { target = target })
local list = rst.List.create(renderer)

local shape = rst.array("uint8_t", 64 * 32)
for y = 0, 31 do
    for x = 0, 63 do
        shape[y * 64 + x] = math.abs(2 * x - 63) + 2 * math.abs(2 * y - 31) < 64 and 255 or 0
    end
end
local desc = { width = 64, height = 32, format = rst.FORMAT_ALPHA8 }
local diamond = rst.Image.create(renderer, desc, shape)

local world = rst.Scanline.create(renderer, { width = SIDE, height = SIDE })
world:set_sprites(0, {
    { quad = { image = diamond, color = { 70, 140, 90, 255 } } },
    { quad = { image = diamond, color = { 200, 190, 140, 255 } } },
})
local tiles = rst.array(rst.Tile, SIDE * SIDE)
for n = 0, SIDE * SIDE - 1 do
    tiles[n].floor.sprite = (n + math.floor(n / SIDE)) % 2
end
world:set_tiles({}, tiles)

local function draw()
    local view = { x = -160, y = -24, viewport = { 0, 0, WIDTH, HEIGHT } }
    local body = { x = -6, y = -12, width = 12, height = 32, color = { 220, 50, 60, 255 } }
    local pawn = { tile = { 1, 2 }, element_count = 1 }
    world:fill_list({ view = view }, { entities = { pawn }, elements = { { quad = body } } }, list)
    canvas:set_view(view)
    canvas:clear({ 30, 40, 80, 255 }, 0)
    canvas:draw_list(list)
    local pixels = rst.array("uint8_t", WIDTH * HEIGHT * 3)
    target:read({ format = rst.FORMAT_RGB24 }, pixels)
    return ffi.string(pixels, ffi.sizeof(pixels))
end

local picture = draw()
local file = assert(io.open("scene.ppm", "wb"))
assert(file:write(("P6\n%d %d\n255\n"):format(WIDTH, HEIGHT), picture))
assert(file:close())

for _, backend in ipairs({ rst.BACKEND_VULKAN, rst.BACKEND_WGPU }) do
    local worked, failure = pcall(renderer.set_backend, renderer, backend)
    if worked then
        local verdict = draw() == picture and "the same" or "another"
        print(("Backend %d draws %s picture"):format(backend, verdict))
    else
        print(failure.message)
    end
end
renderer:destroy()
