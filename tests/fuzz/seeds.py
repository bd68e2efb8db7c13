"""Writes the fuzzer's first inputs. Usage: seeds.py FOLDER"""

import sys
from pathlib import Path

import openpyxl
import torch
from safetensors.torch import save_file
from workflows.samples import write_samples

folder = Path(sys.argv[1])
write_samples(folder)
(folder / "table.csv").write_text('Scores\n\nstudy;"A ""K""";MB\n1;22,5;7\n2;;3\n')
book = openpyxl.Workbook()
for row in (["study", "AK"], ["a", 22.5]):
    book.active.append(row)
book.save(folder / "table.xlsx")
weights = torch.nn.Linear(2, 2).state_dict()
torch.save({"state_dict": weights}, folder / "zipped.pt")
torch.save(weights, folder / "plain.pt", _use_new_zipfile_serialization=False)
save_file(weights, folder / "weights.safetensors")
