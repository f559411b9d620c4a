---@meta
-- LuaLS annotations for the global `Ess`.

---@class Ess.Time
---@field stamp fun(): takt.Stamp
---@field mainStamp fun(): takt.Stamp
---@field mark fun(uStamp: takt.Stamp)
---@field elapsed fun(uStamp?: takt.Stamp): number
---@field since fun(uStamp?: takt.Stamp): number
---@field clock fun(maxDelta?: number): takt.DeltaClock
---@field cooldown fun(seconds: number): fun(): boolean
---@field scale fun(n: number)
---@field restoreScale fun()
---@field format fun(nSeconds: any, bUseTenths?: boolean): string?

---@class Ess.LoopStats
---@field id string
---@field interval number
---@field ticks integer
---@field lastDuration number
---@field avgDuration number
---@field lastError string?

---@class Ess.Loop
---@field start fun(id: string, interval: number?, tickFn: (fun(): any), clock?: takt.Clock)
---@field stop fun(id: string): boolean
---@field isRunning fun(id: string): boolean
---@field stats fun(id: string): Ess.LoopStats?
---@field list fun(): Ess.LoopStats[]

---@class Ess.Input
---@field poll fun(): {pressed: integer[], down: fun(vk: integer): boolean}
---@field held fun(vk: integer): boolean
---@field clear fun()
---@field VkToChar fun(vk: integer, bShift?: boolean): string?
---@field usingController fun(): boolean
---@field hijackController fun(onInput: fun(event: Ess.PadEvent)): fun()

---@class Ess.PadEvent
---@field pad integer from 0
---@field control string such as "Pad South" or "Pad Left X"
---@field value number

---@class Ess.ConsoleOptions
---@field prompt string?
---@field text string?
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
---@field Triggers {after: fun(seconds: number, fn: function): takt.TimerId}

---@class Ess
---@field Log fun(...: any)
---@field Time Ess.Time
---@field Easy Ess.Easy
---@field Loop Ess.Loop
---@field Input Ess.Input
---@field TextConsole Ess.TextConsole
Ess = {}
