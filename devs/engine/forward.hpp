#pragma once

namespace devs {

class Atomic;
class Attachment;
class Coordinator;
class Coupled;
class Dynamic;
class Model;
class Port;
class RootCoordinator;
class Simulator;

namespace detail {
class Assembly;
class Router;
class RunState;
}  // namespace detail

}  // namespace devs
