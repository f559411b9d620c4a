---@meta
-- LuaLS annotations for the global `Ess`.

---@class Ess.Time
---@field stamp fun(): takt.Stamp
---@field mainStamp fun(): takt.Stamp
---@field mark fun(uStamp?: takt.Stamp)
---@field elapsed fun(uStamp?: takt.Stamp): number
---@field since fun(uStamp?: takt.Stamp): number
---@field clock fun(maxDelta?: number): takt.DeltaClock
---@field cooldown fun(seconds?: number): fun(): boolean
---@field scale fun(n: number)
---@field restoreScale fun()
---@field format fun(nSeconds: any, bUseTenths?: boolean): string?

---@class Ess.LoopStats
---@field id any
---@field interval number
---@field ticks integer that have ended
---@field lastDuration number? nil until a tick has ended
---@field avgDuration number? the same
---@field lastError nil since a tick that fails ends its loop; `takt.loops.last_error` has it

---@class Ess.Loop
---@field start fun(id: any, interval: number?, tickFn: (fun(): any), clock?: takt.Clock)
---@field stop fun(id: any)
---@field isRunning fun(id: any): boolean
---@field stats fun(id: any): Ess.LoopStats?
---@field list fun(): Ess.LoopStats[]

---@class Ess.Input
---@field poll fun(): {pressed: integer[], down: fun(vk: integer): boolean}
---@field held fun(vk: integer): boolean
---@field clear fun()
---@field VkToChar fun(vk: integer, bShift?: boolean): string?
---@field usingController fun(): boolean
---@field hijackController fun(onInput: fun(event: Ess.PadEvent, tInput: Ess.PadInput)): fun()

---@class Ess.PadEvent
---@field pad integer from 0
---@field control string such as "Pad South" or "Pad Left X"
---@field value number

---@class Ess.PadInput
---@field LeftAnalogX number?
---@field LeftAnalogY number?
---@field RightAnalogX number?
---@field RightAnalogY number?
---@field ButtonPress integer? 1 to 4 for the D-pad, 5 to 8 for the face: up, down, left, right
---@field ButtonReleased integer? the same

---@class Ess.ConsoleOptions
---@field prompt any
---@field text any
---@field max integer?
---@field lockPlayer boolean?
---@field onSubmit fun(text: string)?
---@field onCancel fun()?
---@field onChange fun(text: string)?
---@field complete (fun(start: string): string[])?

---@class Ess.TextConsole
---@field open fun(opts?: Ess.ConsoleOptions)
---@field close fun()
---@field isOpen fun(): boolean

---@class Ess.Easy
---@field Time {slowmo: fun(n?: number, seconds?: number)}
---@field Triggers {after: fun(seconds: number, fn: function): fun()}

---@class Ess
---@field Log fun(...: any)
---@field Time Ess.Time
---@field Easy Ess.Easy
---@field Loop Ess.Loop
---@field Input Ess.Input
---@field TextConsole Ess.TextConsole
Ess = {}
