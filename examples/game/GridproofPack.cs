// Loads a pack of any kind from the file that `gridproof render PACK -o pack.json` writes.
// In Unity, add the package com.unity.nuget.newtonsoft-json, put the file in Assets/Resources, and:
//     var pack = GridproofPack.Parse(Resources.Load<TextAsset>("pack").text);
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

public class GridproofPack
{
    public class Stage
    {
        public string Id; // Save a player's progress under this.
        public float Rating;
        public int Tier;
        public string Tone;
        public JObject Puzzle; // Its fields depend on its kind.

        // Rows of letters, with null for an empty cell. A kind with no grid has no rows.
        public string[][] Grid => Puzzle["grid"]?.ToObject<string[][]>() ?? new string[0][];
    }

    public int Format;
    public string Kind;
    public string Title = "";
    public string Notice = ""; // Show this in the game's credits.
    public List<Stage> Stages;
    public HashSet<string> Dictionary = new HashSet<string>();

    public static GridproofPack Parse(string json)
    {
        // Without this setting, a title or a clue that looks like a date would be rewritten.
        var settings = new JsonSerializerSettings { DateParseHandling = DateParseHandling.None };
        var pack = JsonConvert.DeserializeObject<GridproofPack>(json, settings);
        if (pack?.Kind != "pack" || pack.Format != 1)
            throw new FormatException("This is not a Gridproof pack of format 1.");
        return pack;
    }

    // Returns whether the letters, each as a cell holds it, spell a word of the dictionary.
    public bool IsWord(IEnumerable<string> letters)
    {
        var isSpaced = Dictionary.Count > 0 && Dictionary.First().Contains(" ");
        return Dictionary.Contains(string.Join(isSpaced ? " " : "", letters));
    }
}
