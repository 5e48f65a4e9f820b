// Lets one thread end another's search at once: the kernels' side of ai_svc.engine.alarm.
#pragma once

#include <nanobind/nanobind.h>

#include "stopwatch.hpp"

namespace letterhall {

// Python knows a class by its C++ type, so each module makes its own with a `Tag`.
template <class Tag>
void bind_alarm(nanobind::module_& module) {
    struct Alarm {
        std::shared_ptr<std::atomic<bool>> rung = std::make_shared<std::atomic<bool>>(false);
    };
    nanobind::class_<Alarm>(module, "Alarm")
        .def(nanobind::init<>())
        .def("ring", [](const Alarm& alarm) { *alarm.rung = true; })
        .def("heed", [](const Alarm& alarm) { heeded_alarm = alarm.rung; })
        .def("ignore", [](const Alarm&) { heeded_alarm = nullptr; });
}

}  // namespace letterhall
