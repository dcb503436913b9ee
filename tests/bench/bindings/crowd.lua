-- crowd.c, in Lua.

local ffi = require("ffi")
local rst = require("rastrum")

local WIDTH, HEIGHT, SPRITES, KINDS, SIDE = 1920, 1080, 10000, 16, 32
local CLOCK_MONOTONIC = 1

ffi.cdef("int clock_gettime(int clock, long time[2]);")
local function now_ms()
    local time = ffi.new("long[2]")
    ffi.C.clock_gettime(CLOCK_MONOTONIC, time)
    return tonumber(time[0]) * 1e3 + tonumber(time[1]) / 1e6
end

local renderer = rst.Renderer.create({ backend = rst.BACKEND_SOFTWARE, threads = 1 })
local target = rst.Image.create(renderer, { width = WIDTH, height = HEIGHT })
local canvas = rst.Canvas.create(renderer, { target = target })

local function create_sprite(kind)
    local pixels = rst.array(rst.Color, SIDE * SIDE)
    for y = 0, SIDE - 1 do
        for x = 0, SIDE - 1 do
            if (x - 16) ^ 2 + (y - 16) ^ 2 < 240 then
                pixels[y * SIDE + x] = { x * 7, y * 5, kind * 15, 255 }
            end
        end
    end
    return rst.Image.create(renderer, { width = SIDE, height = SIDE }, pixels)
end

local quads = rst.array(rst.Quad, SPRITES)
for n = 0, SPRITES - 1 do
    quads[n].image = n < KINDS and create_sprite(n) or quads[n % KINDS].image
end

for line in io.lines() do
    local frame, start = tonumber(line), now_ms()
    for n = 0, SPRITES - 1 do
        quads[n].x = (n * 7919 + frame * 3) % (WIDTH - SIDE)
        quads[n].y = (n * 104729 + frame) % (HEIGHT - SIDE - 1)
    end
    canvas:clear({ 0, 0, 0, 255 }, 0)
    canvas:draw_quads(quads)
    renderer:finish()
    print(now_ms() - start)
    io.flush()
end
local pixels = rst.array("uint32_t", WIDTH * HEIGHT)
target:read(nil, pixels)
io.write(ffi.string(pixels, ffi.sizeof(pixels)))
