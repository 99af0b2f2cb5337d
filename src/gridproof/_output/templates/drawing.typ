// One line drawing, for a format that takes only pixels.

#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: int(sys.inputs.points) * 1pt)
