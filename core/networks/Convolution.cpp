#include "networks/Convolution.h"

#include "networks/OneDnnConvolution.h"

namespace cathlens {
namespace {

namespace nn = torch::nn;

template <typename Layer>
void addIfConvolution(const nn::Module& module, std::vector<Convolution>& convolutions) {
    if (const auto* layer = module.as<Layer>()) {
        const auto& options = layer->options;
        using Extents = std::remove_cvref_t<decltype(options.stride())>;
        convolutions.push_back({layer->weight.detach(),
                                layer->bias.defined() ? layer->bias.detach() : torch::zeros(options.out_channels()),
                                at::IntArrayRef(options.stride()).vec(),
                                at::IntArrayRef(std::get<Extents>(options.padding())).vec()});
    }
}

template <typename Layer>
void foldIfNorm(const nn::Module& module, std::vector<Convolution>& convolutions) {
    if (const auto* norm = module.as<Layer>()) {
        Convolution& last = convolutions.back();
        const auto gain = norm->weight.detach() / (norm->running_var + norm->options.eps()).sqrt();
        last.kernel = (last.kernel.flatten(1) * gain.unsqueeze(1)).view_as(last.kernel);
        last.bias = (last.bias - norm->running_mean) * gain + norm->bias.detach();
        last.endsInRelu = true;
    }
}

FusedConvolution onLibTorch(Convolution layer, Arithmetic arithmetic) {
    const auto type = arithmetic.precision == Precision::fp16 ? torch::kHalf : torch::kFloat;
    layer.kernel = channelsLast(layer.kernel.to(torchDevice(arithmetic.device)), type);
    layer.bias = layer.bias.to(layer.kernel.device(), type);
    const std::vector<std::int64_t> dilation(layer.stride.size(), 1);
    return [layer, type, dilation](const torch::Tensor& given, const torch::Tensor& residual) {
        const auto input = channelsLast(given, type);
        if (input.is_cuda() && layer.endsInRelu) {
            return residual.defined() ? torch::cudnn_convolution_add_relu(input, layer.kernel, residual, 1, layer.bias,
                                                                          layer.stride, layer.padding, dilation, 1)
                                      : torch::cudnn_convolution_relu(input, layer.kernel, layer.bias, layer.stride,
                                                                      layer.padding, dilation, 1);
        }
        auto output = torch::convolution(input, layer.kernel, layer.bias, layer.stride, layer.padding, dilation,
                                         /*transposed=*/false, /*output_padding=*/0, 1);
        output = residual.defined() ? output.add_(residual) : output;
        return layer.endsInRelu ? output.relu_() : output;
    };
}

}  // namespace

std::vector<Convolution> foldedConvolutions(const nn::Module& module) {
    std::vector<Convolution> convolutions;
    module.apply([&](const nn::Module& part) {
        addIfConvolution<nn::Conv2d>(part, convolutions);
        addIfConvolution<nn::Conv3d>(part, convolutions);
        foldIfNorm<nn::BatchNorm2d>(part, convolutions);
        foldIfNorm<nn::BatchNorm3d>(part, convolutions);
    });
    return convolutions;
}

FusedConvolution fuse(const Convolution& convolution, Arithmetic arithmetic) {
    if (arithmetic.device == Device::cuda) {
        at::globalContext().setBenchmarkCuDNN(true);
        at::globalContext().setAllowTF32CuDNN(false);  // fp32 is what half precision is checked against.
        return onLibTorch(convolution, arithmetic);
    }
#ifdef CATHLENS_ONEDNN
    return onOneDnn(convolution, arithmetic.precision);
#else
    return onLibTorch(convolution, arithmetic);
#endif
}

torch::Tensor maxPooled(const torch::Tensor& features) {
#ifdef CATHLENS_ONEDNN
    if (features.is_cpu()) {
        return maxPooledOnOneDnn(features);
    }
#endif
    return torch::max_pool2d(features, 3, 2, 1);
}

torch::Tensor channelsLast(const torch::Tensor& tensor, torch::ScalarType type) {
    const auto layout = tensor.dim() == 5 ? torch::MemoryFormat::ChannelsLast3d : torch::MemoryFormat::ChannelsLast;
    return tensor.to(type).contiguous(layout);
}

}  // namespace cathlens
