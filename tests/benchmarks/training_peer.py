"""training-bench's steps in stock PyTorch, with the same arguments, input and output."""

import json
import sys
import time
import warnings

import networks
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torchvision.transforms.v2.functional import resize


def main(clips, frames):
    warnings.simplefilter("ignore")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    pixels = np.random.default_rng(1).integers(256, size=(max(32 * clips, frames), 512, 512), dtype=np.uint8)
    synseq, classifier = networks.SynSeq().to(device), networks.FilterOrSelector().to(device)

    def features(backbone, count, size, shape):
        pictures = resize(torch.from_numpy(pixels[:count]).to(device).float() / 255, [size, size], antialias=True)
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            return backbone(shape((pictures - 0.5) / 0.2)).float()

    def synseq_loss():
        by_clip = features(synseq.model, 32 * clips, 256, lambda pictures: pictures.view(clips, 1, 32, 256, 256))
        disease, score = synseq.lstm(by_clip)[0].mean(0)
        return (score - 20 / 70) ** 2 + binary_cross_entropy_with_logits(disease, torch.ones_like(disease))

    def classifier_loss():
        by_frame = features(classifier.backbone, frames, 224, lambda pictures: pictures[:, None].expand(-1, 3, -1, -1))
        logits = classifier.output(torch.dropout(classifier.hidden(by_frame).relu(), 0.5, True))
        return cross_entropy(logits, torch.ones(frames, dtype=torch.long, device=device))

    steps = {
        "synseq": (synseq_loss, torch.optim.Adam(synseq.parameters(), 1e-5, weight_decay=1e-3)),
        "classifier": (classifier_loss, torch.optim.Adam(classifier.parameters(), 1e-5)),
    }
    for line in sys.stdin:
        loss_of, optimizer = steps[line.strip()]
        start = time.perf_counter()
        optimizer.zero_grad()
        loss = loss_of()
        loss.backward()
        optimizer.step()
        loss.item()
        print(json.dumps({"seconds": time.perf_counter() - start}), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
