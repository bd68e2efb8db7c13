#include "networks/OneDnnConvolution.h"

#include <malloc.h>

#include <mutex>
#include <oneapi/dnnl/dnnl.hpp>

#include "networks/FeatureMemory.h"
#include "networks/Quantisation.h"

namespace cathlens {
namespace {

using Memory = dnnl::memory;

const dnnl::engine& processor() {
    static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    return engine;
}

bool has(dnnl::cpu_isa instructions) {
    const auto wanted = static_cast<unsigned>(instructions);
    return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & wanted) == wanted;
}

Memory::data_type typeOf(torch::ScalarType type) {
    static const std::map<torch::ScalarType, Memory::data_type> types{{torch::kFloat, Memory::data_type::f32},
                                                                      {torch::kBFloat16, Memory::data_type::bf16},
                                                                      {torch::kInt8, Memory::data_type::s8},
                                                                      {torch::kUInt8, Memory::data_type::u8}};
    return types.at(type);
}

Memory::desc featuresOf(const Memory::dims& shape, torch::ScalarType type) {
    return {shape, typeOf(type), shape.size() == 5 ? Memory::format_tag::ndhwc : Memory::format_tag::nhwc};
}

Memory viewOf(const torch::Tensor& tensor) {
    return {
        {tensor.sizes().vec(), typeOf(tensor.scalar_type()), tensor.strides().vec()}, processor(), tensor.data_ptr()};
}

void execute(const dnnl::primitive& primitive, const std::unordered_map<int, Memory>& arguments) {
    thread_local const dnnl::stream stream(processor());
    primitive.execute(stream, arguments);
}

class OneDnnConvolution {
public:
    OneDnnConvolution(Convolution layer, Precision precision)
        : layer_(std::move(layer)),
          featureType_(precision != Precision::fp32 && has(dnnl::cpu_isa::avx512_core_bf16) ? torch::kBFloat16
                                                                                            : torch::kFloat) {
        if (precision == Precision::int8 && layer_.followsRelu) {
            const auto rows = layer_.kernel.flatten(1);
            kernelScales_ = rows.abs().amax(1).clamp_min(1e-20) / 127;
            layer_.kernel = (rows / kernelScales_.unsqueeze(1)).round_().to(torch::kInt8).view_as(layer_.kernel);
        } else {
            layer_.kernel = layer_.kernel.to(featureType_).contiguous();
        }
        kernel_ = viewOf(layer_.kernel);
        bias_ = viewOf(layer_.bias);
    }

    torch::Tensor run(const torch::Tensor& given, const torch::Tensor& residual) {
        const auto input = channelsLast(given, featureType_);
        const Plan& plan = planFor(input.sizes().vec(), residual.defined());
        const auto source = isQuantised() ? newFeatures(input.sizes().vec(), torch::kUInt8) : input;
        auto output = residual.defined() ? residual : newFeatures(plan.output.get_dims(), featureType_);
        const auto scratch = torch::empty(static_cast<std::int64_t>(plan.scratch.get_size()), torch::kUInt8);
        std::unordered_map<int, Memory> arguments{
            {DNNL_ARG_SRC, {plan.input, processor(), source.data_ptr()}},
            {DNNL_ARG_WEIGHTS, plan.kernel},
            {DNNL_ARG_BIAS, bias_},
            {DNNL_ARG_DST, {plan.output, processor(), output.data_ptr()}},
            {DNNL_ARG_SCRATCHPAD, {plan.scratch, processor(), scratch.data_ptr()}}};
        float step = 0;
        if (isQuantised()) {
            step = quantise(input, source);
            arguments[DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC] = {
                {{1}, Memory::data_type::f32, Memory::format_tag::a}, processor(), &step};
            arguments[DNNL_ARG_ATTR_SCALES | DNNL_ARG_WEIGHTS] = viewOf(kernelScales_);
        }
        execute(plan.convolve, arguments);
        return output;
    }

private:
    /// Machine code for one shape of input, and the kernel in the order that it reads.
    struct Plan {
        Memory::desc input;
        Memory::desc output;
        Memory::desc scratch;
        Memory kernel;
        dnnl::primitive convolve;
    };

    [[nodiscard]] bool isQuantised() const { return kernelScales_.defined(); }

    const Plan& planFor(const Memory::dims& shape, bool addsResidual) {
        const std::scoped_lock lock(mutex_);
        const auto found = plans_.find({shape, addsResidual});
        return found != plans_.end() ? found->second : plans_[{shape, addsResidual}] = newPlan(shape, addsResidual);
    }

    Plan newPlan(const Memory::dims& shape, bool addsResidual) {
        const Memory::dims kernelShape = kernel_.get_desc().get_dims();
        Memory::dims outputShape{shape[0], kernelShape[0]};
        for (size_t axis = 0; axis < layer_.stride.size(); ++axis) {
            outputShape.push_back(
                (shape[axis + 2] + 2 * layer_.padding[axis] - kernelShape[axis + 2]) / layer_.stride[axis] + 1);
        }
        const dnnl::convolution_forward::primitive_desc description(
            processor(), dnnl::prop_kind::forward_inference, dnnl::algorithm::convolution_direct,
            featuresOf(shape, isQuantised() ? torch::kUInt8 : featureType_),
            {kernelShape, kernel_.get_desc().get_data_type(), Memory::format_tag::any}, bias_.get_desc(),
            featuresOf(outputShape, featureType_), layer_.stride, layer_.padding, layer_.padding,
            attributes(addsResidual));
        return {description.src_desc(), description.dst_desc(), description.scratchpad_desc(),
                kernelAs(description.weights_desc()), dnnl::convolution_forward(description)};
    }

    [[nodiscard]] dnnl::primitive_attr attributes(bool addsResidual) const {
        dnnl::post_ops afterwards;
        if (addsResidual) {
            afterwards.append_sum();
        }
        if (layer_.endsInRelu) {
            afterwards.append_eltwise(dnnl::algorithm::eltwise_relu, 0, 0);
        }
        dnnl::primitive_attr attributes;
        attributes.set_post_ops(afterwards);
        attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);  // Or two threads could not share a plan.
        if (isQuantised()) {
            attributes.set_scales_mask(DNNL_ARG_SRC, 0);
            attributes.set_scales_mask(DNNL_ARG_WEIGHTS, 1);
        }
        return attributes;
    }

    /// Only the packed kernel is kept: a five-fold ensemble could not afford two copies.
    Memory kernelAs(const Memory::desc& layout) {
        if (layer_.kernel.defined() || kernel_.get_desc() != layout) {
            const Memory packed(layout, processor());
            execute(dnnl::reorder(kernel_, packed), {{DNNL_ARG_FROM, kernel_}, {DNNL_ARG_TO, packed}});
            kernel_ = packed;
            layer_.kernel.reset();
            if (layout.get_size() > size_t{4} << 20U) {
                malloc_trim(0);
            }
        }
        return kernel_;
    }

    Convolution layer_;
    torch::ScalarType featureType_;
    torch::Tensor kernelScales_;
    std::mutex mutex_;
    Memory kernel_;
    Memory bias_;
    std::map<std::pair<Memory::dims, bool>, Plan> plans_;
};

}  // namespace

std::vector<Precision> oneDnnPrecisions() {
    std::vector<Precision> precisions;
    // Without VNNI, sums of 8-bit products saturate at 16 bits.
    if (has(dnnl::cpu_isa::avx512_core_vnni) || has(dnnl::cpu_isa::avx2_vnni)) {
        precisions.push_back(Precision::int8);
    }
    if (has(dnnl::cpu_isa::avx512_core_bf16)) {
        precisions.push_back(Precision::bf16);
    }
    return precisions;
}

torch::Tensor maxPooledOnOneDnn(const torch::Tensor& features) {
    const Memory::dims shape = features.sizes().vec();
    const Memory::dims halved{shape[0], shape[1], (shape[2] + 1) / 2, (shape[3] + 1) / 2};
    const dnnl::pooling_forward::primitive_desc description(
        processor(), dnnl::prop_kind::forward_inference, dnnl::algorithm::pooling_max,
        featuresOf(shape, features.scalar_type()), featuresOf(halved, features.scalar_type()), /*strides=*/{2, 2},
        /*kernel=*/{3, 3}, /*dilation=*/{0, 0}, /*padding_l=*/{1, 1}, /*padding_r=*/{1, 1});
    auto pooled = newFeatures(halved, features.scalar_type());
    execute(dnnl::pooling_forward(description),
            {{DNNL_ARG_SRC, {description.src_desc(), processor(), features.data_ptr()}},
             {DNNL_ARG_DST, {description.dst_desc(), processor(), pooled.data_ptr()}}});
    return pooled;
}

FusedConvolution onOneDnn(const Convolution& convolution, Precision precision) {
    return std::bind_front(&OneDnnConvolution::run, std::make_shared<OneDnnConvolution>(convolution, precision));
}

}  // namespace cathlens
