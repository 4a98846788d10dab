from archsim.lab.traces import load_trace


def read(folder, content, name="trace.csv", **options):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_trace(path, **options)
