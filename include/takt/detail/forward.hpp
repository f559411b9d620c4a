#pragma once

// The library's own classes that public classes refer to. They are defined under src/.

namespace takt {
class Archive;
class NetworkGame;
}  // namespace takt

namespace takt::detail {

class CallbackPool;
class Catalog;
class Clocks;
class Core;
class Feeder;
class Frontend;
class TouchScreen;
class InputView;
class Join;
class Loader;
class Log;
class ModSide;
class RealClock;
class Shapes;
class TaskRunner;
class Timers;
struct SnapshotData;
struct TaskRoot;

}  // namespace takt::detail
