#pragma once

// The library's own classes that public classes refer to. They are defined under src/.

namespace takt::detail {

class CallbackPool;
class Clocks;
class Core;
class Feeder;
class Frontend;
class InputView;
class Join;
class Log;
class RealClock;
class TaskRunner;
class Timers;
struct PartArchive;
struct SnapshotData;
struct TaskRoot;

}  // namespace takt::detail
