-- The LuaJIT binding: errors, ownership, arrays, text and callbacks.

local ffi = require("ffi")
local rst = require("rastrum")

local function refused(cause, call, ...)
    local worked, failure = pcall(call, ...)
    assert(not worked, "a call was not refused for: " .. cause)
    assert(tostring(failure):find(cause, 1, true), tostring(failure))
    return failure
end

local renderer = rst.Renderer.create({ backend = rst.BACKEND_SOFTWARE })
local image = rst.Image.create(renderer, { width = 4, height = 2 })
local canvas = rst.Canvas.create(renderer, { target = image })
local list = rst.List.create(renderer)

-- A status is an error, and so is a wrong value.
local failure = refused("rst_image_create: ", rst.Image.create, renderer, { width = -1, height = 1 })
assert(failure.status == rst.ERROR_INVALID_ARGUMENT)
refused("widht", rst.Image.create, renderer, { widht = 1 })
refused("widht", list.append, list, { { source = { widht = 1 } } })
refused("expected rst_list", canvas.draw_list, canvas, image)
refused("array of rst_quad", canvas.draw_quads, canvas, rst.array(rst.Tile, 9))
refused("expected a list", canvas.draw_quads, canvas, { x = 1 })
refused("expected a C array", image.read, image, nil, ffi.cast("uint8_t *", rst.array("uint8_t", 32)))
refused("pixels_size", image.read, image, nil, rst.array("uint8_t", 31))
refused("longer than", rst.slice, rst.array(rst.Quad, 1), 2)
refused("differ", renderer.quad_transform, renderer, { {} }, rst.array(rst.Quad, 2))

-- Arrays are used in place.
local quads, read = rst.array(rst.Quad, 3), rst.array(rst.Quad, 2)
quads[0].image, quads[1].image = image, image
renderer:quad_transform({ { x = 5 }, rst.Transform(7) }, rst.slice(quads, 2))
assert(quads[0].x == 5 and quads[1].x == 7 and quads[2].x == 0)
list:append(rst.slice(quads, 2))
assert(list:get_count() == 2)
list:read(0, read)
assert(read[1].x == 7 and read[1].image.id == image.id)
local rows = ffi.new("uint32_t[2][4]")
image:update(nil, ("\1\2\3\255"):rep(8))
image:read(nil, rows)
assert(rows[1][3] == 0xff030201)

-- A lone element does not fill a fixed array.
local entity = require("rastrum_runtime").call():value("rst_entity", { parts = { 3 } })
assert(entity.parts[0] == 3 and entity.parts[1] == 0)

-- Outputs and text.
assert(rst.version() == rst.VERSION)
assert(renderer:text_measure(nil, "né").width == 16)
assert(#renderer:get_backend().description > 0)
local texel, shown = renderer:layer_get_texel({ width = 8, height = 4 }, { image = image }, { 7, 2 })
collectgarbage()
assert(texel.x == 3 and texel.y == 1 and shown == 1)

-- The library's memory is seen in place.
local field = rst.Playfield.create(renderer, { width = 2, height = 1 })
local scenery = field:get_scenery()
field:build({ 0, 0, 1, 1 }, { 1, 2, 3, 255 })
assert(scenery.pixels.data[2] == 3 and scenery.image:get_coverage({ 0, 0 }) == 255)

-- A callback gives files, more often than LuaJIT has room for callbacks.
local function read_file(path)
    return path == "é.tmx" and "<map width='2' height='1' tilewidth='2' tileheight='2' class='café'/>" or nil
end
for _ = 1, 1200 do
    local map = rst.Tiled.create(renderer, { path = "é.tmx", read = read_file })
    local info = map:get_info()
    assert(info.class_name == "café" and info.path == "é.tmx" and info.cells.width == 2)
    map:destroy()
    refused("b.tmx", rst.Tiled.create, renderer, { path = "b.tmx", read = read_file })
end

-- A kept callback is called later.
local last_line
local logging = rst.Renderer.create({ log = function(_, line) last_line = line end })
collectgarbage()
refused("99", logging.set_backend, logging, 99)
assert(last_line:find("99"))
logging:destroy()

-- What is destroyed is refused.
list:destroy()
refused("stale", list.get_count, list)
renderer:destroy()
refused("renderer is a null", image.get_desc, image)
image:destroy()
print("OK")
