// The kernels' side of ai_svc.budget.Budget.
#pragma once

#include <atomic>
#include <chrono>
#include <ctime>
#include <memory>

namespace letterhall {

// Once it is true, every stopwatch of this thread has expired.
inline thread_local std::shared_ptr<const std::atomic<bool>> heeded_alarm;

// Runs from its construction, on the constructing thread. Either limit may be infinite.
class Stopwatch {
public:
    Stopwatch(double cpu_seconds, double wall_seconds)
        : cpu_end_(cpu_now() + cpu_seconds), wall_end_(wall_now() + wall_seconds) {}

    // Reading CPU time is a system call, but a thread cannot use it faster than the wall
    // clock runs, so most checks need only that.
    bool expired() {
        if (alarm_ && alarm_->load(std::memory_order_relaxed)) return true;
        const double now = wall_now();
        if (!(now < wall_end_)) return true;
        if (now < next_cpu_check_) return false;
        const double cpu_left = cpu_end_ - cpu_now();
        next_cpu_check_ = now + cpu_left;
        return !(cpu_left > 0);
    }

private:
    static double wall_now() {
        const auto since_boot = std::chrono::steady_clock::now().time_since_epoch();
        return std::chrono::duration<double>(since_boot).count();
    }

    static double cpu_now() {
        timespec now{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
        return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
    }

    std::shared_ptr<const std::atomic<bool>> alarm_ = heeded_alarm;
    double cpu_end_;
    double wall_end_;
    double next_cpu_check_ = 0;
};

}  // namespace letterhall
