"""Small image files of every format, written by pydicom, Pillow, FFmpeg and zipfile. Usage: samples.py FOLDER"""

import io
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pydicom
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate


def moving_disc(count=6, rows=48, columns=64):
    """Smooth enough to survive lossy compression, and no frame is like another."""
    frame, y, x = np.ogrid[:count, :rows, :columns]
    distance = np.hypot(x - 8 - (columns - 16) * frame / count, y - rows / 3)
    return (60 + 2 * y + 90 * np.exp(-((distance / 6) ** 2))).astype(np.uint8)


FRAMES = moving_disc()


def item(**attributes):
    dataset = pydicom.Dataset()
    dataset.update(attributes)
    return dataset


def xa(frames=FRAMES, colours="MONOCHROME2", bits=8, **attributes):
    dataset = item(SOPClassUID=uid.XRayAngiographicImageStorage, StudyInstanceUID="1.2.3", Modality="XA", FrameTime=40)
    dataset.set_pixel_data(frames, colours, bits, generate_instance_uid=False)
    dataset.update({"SOPInstanceUID": "1.2.3.4", **attributes})
    return dataset


def saved(dataset, syntax=None):
    dataset.file_meta.TransferSyntaxUID = syntax or dataset.file_meta.TransferSyntaxUID
    file = io.BytesIO()
    dataset.save_as(file, enforce_file_format=True)
    return file.getvalue()


def pictures(frames, kind, **options):
    files = [io.BytesIO() for _ in frames]
    for frame, file in zip(frames, files, strict=True):
        Image.fromarray(frame).save(file, kind, **options)
    return [file.getvalue() for file in files]


def compressed(dataset, syntax, streams, **options):
    dataset.PixelData = streams if isinstance(streams, bytes) else encapsulate(streams, **options)
    dataset["PixelData"].VR = "OB"
    dataset["PixelData"].is_undefined_length = True
    return saved(dataset, syntax)


def with_odd_fragments(streams):
    """pydicom would write them even, so they are put in afterwards."""
    fragments = [b"", *(stream + b"\0" * (1 - len(stream) % 2) for stream in streams)]
    items = b"".join(struct.pack("<HHI", 0xFFFE, 0xE000, len(part)) + part for part in fragments)
    header, _ = compressed(xa(), uid.JPEGBaseline8Bit, streams).split(b"\xfe\xff\x00\xe0", 1)
    return header + items + b"\xfe\xff\xdd\xe0\0\0\0\0"


def in_rle(dataset):
    dataset.compress(uid.RLELossless, encoding_plugin="pydicom", generate_instance_uid=False)
    return saved(dataset)


def in_palette():
    dataset = xa(255 - FRAMES, "PALETTE COLOR")
    for colour in ("Red", "Green", "Blue"):
        dataset.add_new(f"{colour}PaletteColorLookupTableDescriptor", "US", [256, 0, 16])
        dataset.add_new(
            f"{colour}PaletteColorLookupTableData", "OW", (257 * np.arange(255, -1, -1)).astype("<u2").tobytes()
        )
    return saved(dataset)


def with_voi_table():
    """The stored values are so bent that a window alone cannot show them."""
    table = item(LUTDescriptor=[4096, 0, 12])
    table.add_new("LUTData", "OW", (4095 * (np.arange(4096) / 4095) ** (1 / 3)).astype("<u2").tobytes())
    return saved(xa((4095 * (FRAMES / 255) ** 3).astype(np.uint16), bits=12, VOILUTSequence=[table]))


def with_everything():
    """As many as possible of the optional attributes that are read."""
    lead = item(ChannelSourceSequence=[item(CodeMeaning="Lead II")])
    waveform = item(ChannelDefinitionSequence=[lead], NumberOfWaveformChannels=2, NumberOfWaveformSamples=60)
    waveform.update({"SamplingFrequency": 250, "WaveformSampleInterpretation": "SS", "WaveformBitsAllocated": 16})
    waveform.add_new("WaveformData", "OW", np.arange(120, dtype="<i2").tobytes())
    groups = [
        item(
            FrameContentSequence=[item(FrameAcquisitionDateTime=f"20200101090000.{40 * frame:03}")],
            PositionerPositionSequence=[item(PositionerPrimaryAngle=frame, PositionerSecondaryAngle=20)],
        )
        for frame in range(len(FRAMES))
    ]
    dataset = xa(
        FrameTime=None,
        SpecificCharacterSet="GB18030",
        PatientName="王^小东",
        ImageType=["ORIGINAL", "PRIMARY", "BIPLANE A"],
        ReferencedImageSequence=[item(ReferencedSOPInstanceUID="1.2.3.5")],
        ImagerPixelSpacing=[0.3, 0.3],
        RWavePointer=[1, 5],
        ShutterShape=["CIRCULAR", "POLYGONAL"],
        CenterOfCircularShutter=[24, 32],
        RadiusOfCircularShutter=90,
        VerticesOfThePolygonalShutter=[-99, -99, -99, 300, 300, -99],
        WaveformSequence=[waveform],
        PerFrameFunctionalGroupsSequence=groups,
    )
    for element, kind, value in (
        (0x05, "US", 1),
        (0x10, "US", 60),
        (0x20, "CS", "PRESSURE"),
        (0x3000, "OW", bytes(120)),
    ):
        dataset.add_new((0x5002, element), kind, value)
    return saved(dataset)


def dicom_files():
    """By name. All show FRAMES, 40 ms apart."""
    deep = FRAMES.astype(np.uint16) * 16
    rgb = np.stack([FRAMES] * 3, -1)
    jpeg = pictures(FRAMES, "JPEG", quality=98)
    pairs = np.dstack([FRAMES.reshape(-1, 1, 2), np.full((FRAMES.size // 2, 1, 2), 128, np.uint8)])
    icon = item(Rows=2, Columns=2, BitsAllocated=8, BitsStored=8)
    icon.add_new("PixelData", "OB", bytes(4))
    return {
        "plain": saved(xa()),
        "bare": saved(xa(), uid.ImplicitVRLittleEndian).split(b"DICM")[1],
        "implicit": saved(xa(deep, bits=12), uid.ImplicitVRLittleEndian),
        "deflated": saved(xa(), uid.DeflatedExplicitVRLittleEndian),
        "signed": saved(xa(deep.astype(np.int16) - 2048, bits=12)),
        "icon": saved(xa(IconImageSequence=[icon])),
        "modality-lut": saved(xa(ModalityLUTSequence=[item(LUTDescriptor=[2, 0, 16], ModalityLUTType="US")])),
        "voi-lut": with_voi_table(),
        "palette": in_palette(),
        "everything": with_everything(),
        "rgb": saved(xa(rgb, "RGB", SOPClassUID=uid.MultiFrameTrueColorSecondaryCaptureImageStorage, Modality="OT")),
        "rgb-planes": saved(xa(rgb, "RGB", PlanarConfiguration=1, PixelData=rgb.transpose(0, 3, 1, 2).tobytes())),
        "ybr-422": saved(xa(rgb, "RGB", PhotometricInterpretation="YBR_FULL_422", PixelData=pairs.tobytes())),
        "rle": in_rle(xa(deep, bits=12)),
        "rle-rgb": in_rle(xa(rgb, "RGB")),
        "jpeg": compressed(xa(), uid.JPEGBaseline8Bit, jpeg),
        "jpeg-split": compressed(xa(), uid.JPEGBaseline8Bit, jpeg, fragments_per_frame=3),
        "jpeg-split-no-table": compressed(xa(), uid.JPEGBaseline8Bit, jpeg, fragments_per_frame=3, has_bot=False),
        "jpeg-odd": with_odd_fragments(jpeg),
        "jpeg-8-in-16": compressed(xa(BitsAllocated=16), uid.JPEGBaseline8Bit, jpeg),
        "jpeg-colour": compressed(xa(rgb, "RGB"), uid.JPEGBaseline8Bit, pictures(rgb, "JPEG", quality=98)),
        "jpeg-2000": compressed(xa(deep, bits=12), uid.JPEG2000Lossless, pictures(deep, "JPEG2000", no_jp2=True)),
        "jpeg-2000-wrapped": compressed(
            xa(rgb, "RGB"), uid.JPEG2000, pictures(rgb, "JPEG2000", mct=1), fragments_per_frame=2, has_bot=False
        ),
    }


def write_clip(file, *options, frames=FRAMES, rate=25):
    size = f"{frames.shape[2]}x{frames.shape[1]}"
    source = ["-f", "rawvideo", "-pix_fmt", "gray", "-s", size, "-r", str(rate), "-i", "-"]
    subprocess.run(["ffmpeg", "-v", "error", *source, *options, "-bitexact", file], input=frames.tobytes(), check=True)


CLIPS = {
    "h264.mp4": ["-c:v", "libopenh264", "-b:v", "2M", "-g", "4"],
    "reordered.mov": ["-c:v", "mpeg4", "-q:v", "1", "-bf", "2", "-g", "4", "-movflags", "faststart"],
    "reordered.avi": ["-c:v", "mpeg4", "-q:v", "1", "-bf", "2", "-g", "4"],
    "mjpeg.avi": ["-c:v", "mjpeg", "-q:v", "1"],
    "lossless.mkv": ["-c:v", "ffv1"],
    "mpeg.mpg": ["-c:v", "mpeg2video", "-q:v", "1", "-bf", "2"],
    "windows.wmv": ["-c:v", "wmv2", "-q:v", "1"],
}


def write_zip(file, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)


def write_samples(folder):
    """Each shows FRAMES."""
    folder.mkdir(parents=True, exist_ok=True)
    files = dicom_files()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for name, options in CLIPS.items():
        write_clip(folder / name, *options)
    np.save(folder / "array.npy", FRAMES)
    write_zip(folder / "disc.zip", {"DICOM/": b"", "DICOM/RUN1": files["jpeg"], "README.TXT": b"Insert the disc"})
    return sorted(folder.iterdir())


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]))
