USE [Shop]
GO
SET ANSI_NULLS ON
GO
CREATE TABLE [dbo].[Order Lines](
	[Id] [bigint] IDENTITY(1,1) NOT NULL,
	[Ref] [uniqueidentifier] ROWGUIDCOL NOT NULL,
	[Note] [nvarchar](max) NULL,
	[Folder] [varchar](80) DEFAULT N'C:\' NULL,
	[Rank] [tinyint] NULL,
	[Price] [money] NULL,
	[Units] [numeric] NULL,
	[Weight] [float] NULL,
	[Paid] [bit] NOT NULL,
	[UpdatedAt] [datetime2](7) NOT NULL,
	[SentAt] [datetimeoffset](7) NULL,
	[Stamp] [timestamp] NOT NULL,
	[Shape] [geography] NULL,
 CONSTRAINT [PK_Lines] PRIMARY KEY CLUSTERED
(
	[Id] ASC
)WITH (PAD_INDEX = OFF, IGNORE_DUP_KEY = OFF) ON [PRIMARY],
 INDEX [IX_Ref] NONCLUSTERED ([Ref])
) ON [PRIMARY] TEXTIMAGE_ON [PRIMARY]
GO
ALTER TABLE [dbo].[Order Lines] ADD DEFAULT ((0)) FOR [Paid]
GO
ALTER TABLE [dbo].[Order Lines] WITH CHECK ADD CONSTRAINT [FK_Ref] FOREIGN KEY([Ref]) REFERENCES [dbo].[Orders] ([Ref])
GO
ALTER TABLE [dbo].[Order Lines] ALTER COLUMN [Rank] int NOT NULL
GO
CREATE PROCEDURE [dbo].[Tidy] AS
CREATE TABLE #old ([Id] [bigint])
GO
