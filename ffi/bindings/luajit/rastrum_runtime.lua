-- What rastrum.lua is made of: errors, ownership, and Lua's values as C's.

local ffi = require("ffi")
-- Compiled code must not call a C function that calls back.
jit.off(true, true)

local C
-- `structs` has the rules for each struct that holds sizes, text, arrays or callbacks.
local rt = { structs = {} }

function rt.load()
    C = ffi.load("rastrum")
    return C
end

function rt.text(text)
    return text ~= nil and ffi.string(text) or nil
end

-- What a failed call raises: its `status`, and a `message` that names the call and the cause.
local Error = {
    __tostring = function(self)
        return self.message
    end,
}

local function check(status)
    if status ~= 0 then
        error(setmetatable({ status = status, message = rt.text(C.rst_last_error()) }, Error))
    end
end

function rt.require_same_length(first, second)
    if first ~= second then
        error(("the arrays differ in length: %d and %d"):format(first, second), 3)
    end
end

-- Ownership

-- It is also destroyed once neither it nor any of its handles is referred to.
local Renderer = {}
Renderer.__index = Renderer
rt.Renderer = Renderer

function Renderer.wrap(pointer)
    local callbacks = {}
    local function destroy(dying)
        check(C.rst_renderer_destroy(dying))
        for _, call in pairs(callbacks) do
            call:free_callbacks()
        end
    end
    local renderer = { pointer = ffi.gc(pointer, destroy), callbacks = callbacks, finish_off = destroy }
    return setmetatable(renderer, Renderer)
end

-- Destroys the renderer and all that it owns. Later calls raise errors.
function Renderer:destroy()
    if self.pointer then
        self.finish_off(self.pointer)
        ffi.gc(self.pointer, nil)
        self.pointer = nil
    end
end

-- A handle lasts until it or its renderer is destroyed, since arrays name it by its `id` alone.
function rt.handle_class(name)
    local class = { c_name = name }
    class.__index = class

    function class.wrap(renderer, handle)
        return handle.id ~= 0 and setmetatable({ renderer = renderer, id = handle.id }, class) or nil
    end

    function class:destroy()
        if self.renderer.pointer and not self.destroyed then
            check(C[name .. "_destroy"](self.renderer.pointer, { self.id }))
        end
        self.destroyed = true
    end

    return class
end

-- Arrays

-- The element type and the length in a C array's type, such as "rst_quad" and "?".
local function array_type(value)
    local spelling = type(value) == "cdata" and tostring(ffi.typeof(value)) or ""
    local element, length = spelling:match("^ctype<(.-) ?%[([%d?]+)%].*>$")
    return element and element:gsub("%(&%)", ""), length
end

-- So many zeroed elements, numbered from 0, which calls take with no copy.
function rt.array(element, count)
    return ffi.new(ffi.typeof("$[?]", ffi.typeof(element)), count)
end

-- `count` elements at `data`, which `owner` keeps from being collected.
local Slice = {}

function rt.view(element, data, count, size, owner)
    local slice = { element = element, data = data, count = tonumber(count), size = tonumber(size) }
    slice.owner = owner
    return setmetatable(slice, Slice)
end

-- The first `count` elements of an array, or of the memory at a pointer.
function rt.slice(data, count)
    local element = array_type(data)
    if element then
        local size = ffi.sizeof(element)
        assert(count >= 0 and count * size <= ffi.sizeof(data), "a slice is longer than its array")
        return rt.view(element, data, count, size)
    end
    element = tostring(ffi.typeof(data)):match("^ctype<(.-) ?%*>$")
    assert(element, "a slice needs an array or a pointer")
    return rt.view(element, data, count, ffi.sizeof(element) or 1)
end

-- Calls

-- Converts the arguments of one call, and keeps their memory.
local Call = {}
Call.__index = Call

function rt.call()
    return setmetatable({}, Call)
end

function Call:keep(memory)
    self[#self + 1] = memory
    return memory
end

local fill

local function set(target, key, value)
    if type(value) == "table" and not value.c_name then
        fill(target[key], value)
    else
        target[key] = value
    end
end

-- Unlike LuaJIT's own conversion, this refuses unknown fields and does not repeat a lone element.
function fill(target, values)
    local _, length = array_type(target)
    if length then
        assert(#values <= tonumber(length), "too many elements for a fixed array")
        for index, value in ipairs(values) do
            set(target, index - 1, value)
        end
    elseif values[1] ~= nil then
        local name = tostring(ffi.typeof(target)):match("struct [%w_]+")
        ffi.copy(target, ffi.new(name, values), ffi.sizeof(name))
    else
        for key, value in pairs(values) do
            set(target, key, value)
        end
    end
end

local function require_type(name, given)
    local actual = type(given) == "table" and given.c_name
    if actual ~= name and not ffi.istype(name, given) then
        error(("expected %s, not %s"):format(name, actual or tostring(given)), 4)
    end
end

-- A struct or a handle, from a table of its fields, from one of its own type, or from nil.
function Call:value(name, given)
    local c, rules = self:keep(ffi.new(name)), rt.structs[name]
    given = given or {}
    if type(given) ~= "table" or given.c_name then
        require_type(name, given)
        c = self:keep(ffi.new(name, given))
    elseif rules then
        for key, value in pairs(given) do
            if rules.setters[key] then
                rules.setters[key](self, c, value)
            else
                set(c, key, value)
            end
        end
    else
        fill(c, given)
    end
    for field, sized in pairs(rules and rules.sizes or {}) do
        c[field] = ffi.sizeof(sized)
    end
    return c
end

function Call:text(text)
    assert(text == nil or not text:find("\0", 1, true), "a text holds a zero character")
    return self:keep(text)
end

-- Gives the pointer, the count and the size of an element. A list is converted, and a C array, a
-- slice or a string is used in place.
function Call:array(element, given)
    if type(given) == "string" then
        assert(element == "void" or ffi.sizeof(element) == 1, "a string is not an array of " .. element)
        return ffi.cast("const " .. element .. " *", self:keep(given)), #given, 1
    elseif type(given) ~= "table" or getmetatable(given) == Slice then
        return self:output_array(element, given)
    elseif #given == 0 then
        assert(next(given) == nil, "expected a list, not one " .. element)
        return nil, 0, 0
    end
    assert(element ~= "void", "expected a C array or a string, not a list")
    local array = self:keep(rt.array(element, #given))
    for index, value in ipairs(given) do
        array[index - 1] = type(value) == "number" and value or self:value(element, value)
    end
    return array, #given, ffi.sizeof(element)
end

function Call:output_array(element, given)
    if given == nil then
        return nil, 0, 0
    end
    if getmetatable(given) ~= Slice then
        local actual = assert(array_type(given), "expected a C array, as from rastrum.array, or a slice")
        given = rt.slice(given, ffi.sizeof(given) / ffi.sizeof(actual))
    end
    if element ~= "void" and not ffi.istype(element, ffi.typeof(given.element)) then
        error(("expected an array of %s, not of %s"):format(element, given.element), 3)
    end
    return self:keep(given).data, given.count, given.size
end

-- An error in the callee is printed, and C is told that it failed.
function Call:callback(c_type, callee, adapter)
    if callee == nil then
        return nil
    end
    local callback = ffi.cast(c_type, function(...)
        local worked, result = pcall(adapter, callee, ...)
        if not worked then
            io.stderr:write(tostring(result), "\n")
        end
        return worked and result or 1
    end)
    self.callbacks = self.callbacks or {}
    table.insert(self.callbacks, callback)
    return callback
end

-- Hands a callback's bytes to C. They last until the next ones.
function Call:give(bytes, pointer_out, size_out)
    if bytes == nil then
        return 1
    end
    self.given, pointer_out[0], size_out[0] = bytes, bytes, #bytes
    return 0
end

function Call:free_callbacks()
    for _, callback in ipairs(self.callbacks or {}) do
        callback:free()
    end
    self.callbacks = nil
end

-- LuaJIT has room for only so many callbacks, and a call that failed has kept none.
function Call:check(status)
    if status ~= 0 then
        self:free_callbacks()
    end
    check(status)
end

-- The callbacks of calls that have no renderer, by the call's name.
local callbacks = {}

-- Keeps the callbacks until the same call is made again, as the library may keep them.
function Call:outlive(renderer, name)
    local kept = renderer and renderer.callbacks or callbacks
    if kept[name] then
        kept[name]:free_callbacks()
    end
    kept[name] = self
end

return rt
