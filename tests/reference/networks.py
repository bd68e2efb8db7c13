"""The papers' networks in stock PyTorch, written apart from the C++ ones that they check."""

import numpy as np
import torch
import torchvision
from torch import nn
from torchvision.transforms.v2 import functional as transforms


def randomise_batch_norms(network):
    """Fresh statistics are 0 and 1, and would hide a mix-up between them."""
    for module in network.modules():
        if isinstance(module, nn.modules.batchnorm._BatchNorm):
            module.weight.data.uniform_(0.6, 1.0)
            module.bias.data.normal_(0, 0.1)
            module.running_mean.normal_(0, 0.1)
            module.running_var.uniform_(0.8, 1.6)
    return network.eval()


def moving_bands(frames, rows, columns, seed):
    t, y, x = np.ogrid[:frames, :rows, :columns]
    band = np.exp(-(((y - rows / 2 - 60 * np.sin(x / 50 + t / 3 + seed)) / 7) ** 2))
    noise = np.random.default_rng(seed).normal(0, 6, (frames, rows, columns))
    return np.clip(110 + x / 6 - 70 * band + noise, 0, 255).astype(np.uint8)


def middle_32(run):
    repeated = np.tile(run, (-(-32 // len(run)), 1, 1))
    first = (len(repeated) - 32) // 2
    return repeated[first : first + 32]


def responsive(network, gain):
    """Random weights give a score and a heat map of either sign, and a negative one is clamped and proves nothing."""
    randomise_batch_norms(network)
    network.lstm.weight_hr_l0.data[1] = gain
    network.lstm.bias_ih_l0.data[256:384] += 1
    network.lstm.weight_ih_l0.data += 0.004
    return network


def prepared(frames, size, mean, deviation):
    video = torch.from_numpy(frames).float() / 255
    return (transforms.resize(video, [size, size], antialias=True) - mean) / deviation


def grad_cam(output, activations):
    """Selvaraju et al. 2017, by back-propagation to the activations."""
    (gradient,) = torch.autograd.grad(output, activations)
    weights = gradient.mean(tuple(range(2, gradient.dim())), keepdim=True)
    return (weights * activations).sum(1).relu().detach()


class SynSeq(nn.Module):
    def __init__(self, channels=1):
        super().__init__()
        self.model = torchvision.models.video.r3d_18()
        self.model.stem[0] = nn.Conv3d(channels, 64, (3, 7, 7), (1, 2, 2), (1, 3, 3), bias=False)
        self.model.fc = nn.Identity()
        self.lstm = nn.LSTM(512, 128, proj_size=2)

    def score(self, clips):
        """The score in points, and each clip's Grad-CAM."""
        kept = []
        hook = self.model.layer4.register_forward_hook(lambda _module, _input, output: kept.append(output))
        with torch.no_grad():
            for clip in clips:
                self.model(prepared(clip, 256, 0.55871, 0.151)[None, None])
        hook.remove()
        activations = torch.cat(kept).requires_grad_()
        outputs, _ = self.lstm(self.model.avgpool(activations).flatten(1))
        score = 70 * outputs.mean(0)[1]
        return score.item(), grad_cam(score, activations)

    @torch.no_grad()
    def mvl_features(self, clips):
        mean, deviation = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]]).view(2, 3, 1, 1, 1)
        return torch.cat([self.model(prepared(clip, 256, mean, deviation)[None]) for clip in clips])

    def mvl_score(self, features):
        return max(0, self.lstm(features)[0].mean(0)[1].exp().item() - 1)


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.backbone = torchvision.models.resnet50()
        self.backbone.fc = nn.Identity()
        self.output = nn.Linear(512, 2)

    def vote(self, frames, *clinical):
        """The probability of the second class, and the Grad-CAM of the likelier one's log odds."""
        kept = []
        hook = self.backbone.layer4.register_forward_hook(lambda _module, _input, output: kept.append(output))
        features = self.backbone(prepared(frames, 224, 0.449, 0.226)[None])
        hook.remove()
        logits = self.output(self.hidden(torch.cat([features[0], *clinical])[None]).relu())[0]
        return logits.softmax(0)[1].item(), grad_cam(logits.max() - logits.min(), kept[0])[0]


class FilterOrSelector(Classifier):
    def __init__(self):
        super().__init__()
        self.head = nn.Sequential(nn.Linear(2048, 512))

    def hidden(self, features):
        return self.head(features)


class Treatment(Classifier):
    def __init__(self):
        super().__init__()
        self.head = nn.Sequential(
            nn.Linear(2059, 1024),
            nn.BatchNorm1d(1024),
            nn.ReLU(),
            nn.Dropout(),
            nn.Linear(1024, 512),
            nn.BatchNorm1d(512),
        )
        self.shortcut = nn.Linear(2059, 512)

    def hidden(self, joined):
        return self.head(joined) + self.shortcut(joined)


def side_of(weights, frame):
    """The anatomy network's probability of the right coronary and its Grad-CAM, from a pack's weights."""
    functional = nn.functional

    def layer(x, name, first, stride=1):
        x = functional.conv2d(x, weights[f"{name}.{first}.weight"], stride=stride, padding=1)
        norm = [weights[f"{name}.{first + 1}.{part}"] for part in ("running_mean", "running_var", "weight", "bias")]
        return functional.batch_norm(x, *norm).relu()

    def pointwise(x, name):
        return functional.conv2d(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    picture = prepared(frame[None], 384, 0, 1)[None]
    coarse = functional.avg_pool2d(functional.avg_pool2d(picture, 8), 5, 1, 2, count_include_pad=False)
    detail = picture - functional.interpolate(coarse, scale_factor=8, mode="bilinear")
    levels = [functional.pixel_unshuffle(4 * functional.softsign(detail / (2 * detail.abs().mean() + 0.004) / 4), 4)]
    for level in range(5):
        levels.append(layer(layer(levels[-1], f"down{level}", 0, 2 if level else 1), f"down{level}", 3))
    features = {4: levels[5]}
    for level in (3, 2, 1, 0):
        deeper = functional.interpolate(pointwise(features[level + 1], f"narrow{level}"), scale_factor=2)
        features[level] = layer(levels[level + 1] + deeper, f"up{level}", 0)
    lumen = functional.pixel_shuffle(pointwise(features[0], "outlines"), 4)[:, :1].sigmoid()
    activations = (features[2] * functional.avg_pool2d(lumen, 16) / (lumen.mean() + 0.01)).requires_grad_()
    left, right = functional.linear(activations.mean((2, 3))[0], weights["side.weight"], weights["side.bias"])
    return (right - left).sigmoid().item(), grad_cam((right - left).abs(), activations)[0]
