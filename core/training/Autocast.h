#pragma once

#include <ATen/autocast_mode.h>

#include "training/TrainingPlace.h"

namespace cathlens {

/// Runs convolutions in bfloat16 while it lives. That has float's range, so the loss needs no scaling.
class Autocast {
public:
    Autocast(torch::Device device, Precision precision) : type_(device.type()) {
        at::autocast::set_autocast_dtype(type_, torch::kBFloat16);
        at::autocast::set_autocast_enabled(type_, precision == Precision::bf16);
    }

    ~Autocast() {
        at::autocast::set_autocast_enabled(type_, false);
        at::autocast::clear_cache();
    }

private:
    torch::DeviceType type_;
};

}  // namespace cathlens
